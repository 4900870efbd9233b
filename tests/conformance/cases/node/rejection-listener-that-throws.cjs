// A throwing unhandledRejection listener is an uncaught exception, and the rest of that batch is never reported.
process.on('uncaughtException', (error, origin) => console.log(origin, error.message));
process.on('unhandledRejection', (reason) => {
  console.log('unhandled', reason);
  if (reason !== 'first') return;
  process.nextTick(() => console.log('tick'));
  throw new Error('in listener');
});
Promise.reject('first');
Promise.reject('second');
setImmediate(() => { console.log('immediate'); Promise.reject('third'); });
