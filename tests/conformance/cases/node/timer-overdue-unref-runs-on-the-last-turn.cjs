// An overdue unreferenced timer runs at the end of the last turn, but one it sets does not.
process.on('beforeExit', () => console.log('beforeExit'));
const block = () => { for (const end = Date.now() + 10; Date.now() < end;); };
setImmediate(() => {
  setTimeout(() => {
    console.log('first');
    setTimeout(() => console.log('second'), 1).unref();
    block();
  }, 1).unref();
  block();
});
