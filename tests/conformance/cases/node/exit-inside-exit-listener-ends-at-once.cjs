// process.exit() uses exitCode, and a second call inside a listener skips the remaining listeners.
process.on('exit', (code) => { console.log('first', code); process.exit(5); });
process.on('exit', () => console.log('second'));
process.exitCode = 2;
Promise.resolve().then(() => process.exit());
queueMicrotask(() => console.log('microtask'));
