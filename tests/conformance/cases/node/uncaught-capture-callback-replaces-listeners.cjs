// A capture callback takes the place of uncaughtException listeners, while monitors hear everything.
process.on('uncaughtExceptionMonitor', (thrown, origin) => console.log('monitor', thrown, origin));
process.once('uncaughtException', (thrown) => console.log('listener', thrown));
process.on('exit', (code) => console.log('exit', code));
process.setUncaughtExceptionCaptureCallback((thrown) => {
  console.log('captured', thrown);
  process.setUncaughtExceptionCaptureCallback(null);
});
console.log(process.hasUncaughtExceptionCaptureCallback());
for (const callback of [() => {}, 1]) {
  try { process.setUncaughtExceptionCaptureCallback(callback); } catch (error) { console.log(error.code); }
}
for (const value of ['text', null, 42, 'never']) setImmediate(() => { throw value; });
