// A tick that throws between two immediates leaves the rest of the drain until after the second.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
setImmediate(() => {
  process.nextTick(() => { throw new Error('first tick'); });
  process.nextTick(() => console.log('second tick'));
  queueMicrotask(() => console.log('microtask'));
});
setImmediate(() => console.log('second immediate'));
setImmediate(() => console.log('third immediate'));
