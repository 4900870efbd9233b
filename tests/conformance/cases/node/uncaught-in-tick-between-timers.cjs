// A tick that throws between two timers leaves the rest of the drain until after the second.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
setTimeout(() => {
  process.nextTick(() => { throw new Error('first tick'); });
  process.nextTick(() => console.log('second tick'));
  queueMicrotask(() => console.log('microtask'));
}, 2);
setTimeout(() => console.log('second timer'), 2);
setTimeout(() => console.log('third timer'), 2);
for (const end = Date.now() + 15; Date.now() < end;);
