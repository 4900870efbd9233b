// After a handled throw in an immediate, the next one runs before the failed one's ticks.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const failing = (name) => () => {
  process.nextTick(() => console.log('tick of', name));
  queueMicrotask(() => console.log('microtask of', name));
  setImmediate(() => console.log('immediate of', name));
  throw new Error(name);
};
setImmediate(failing('first'));
setImmediate(() => console.log('second'));
setImmediate(() => console.log('third'));
setImmediate(failing('last'));
