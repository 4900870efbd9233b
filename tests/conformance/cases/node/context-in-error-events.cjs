// uncaughtException sees the store of the failed callback, and unhandledRejection that of the rejection.
const storage = new (require('node:async_hooks').AsyncLocalStorage)();
process.on('uncaughtException', (where) => console.log('uncaught', where, storage.getStore()));
process.on('unhandledRejection', (where) => console.log('unhandled', where, storage.getStore()));
process.on('exit', () => console.log('exit', storage.getStore()));
const { reject } = storage.run('creator', () => Promise.withResolvers());
storage.run('rejecter', reject, 'promise');
const steps = Object.entries({ tick: process.nextTick, microtask: queueMicrotask, immediate: setImmediate, timer: setTimeout });
setImmediate(function next() {
  const [name, schedule] = steps.shift();
  storage.run(name, schedule, () => {
    if (steps.length) storage.exit(() => setImmediate(next));
    throw name;
  });
});
