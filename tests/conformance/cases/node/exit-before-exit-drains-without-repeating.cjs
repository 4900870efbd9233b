// Ticks, microtasks and unreferenced work of a beforeExit listener do not bring a second beforeExit.
process.on('beforeExit', () => {
  queueMicrotask(() => console.log('microtask'));
  process.nextTick(() => { console.log('tick'); process.exitCode = 2; });
  setImmediate(() => console.log('immediate')).unref();
});
process.on('beforeExit', (code) => console.log('second listener', code));
process.on('exit', (code) => console.log('exit', code));
