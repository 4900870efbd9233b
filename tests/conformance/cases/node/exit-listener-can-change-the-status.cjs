// An exit listener can change the status even of a fatal error, but later listeners still get the old code.
process.exitCode = 4;
process.on('exit', (code) => { console.log('first', code, process.exitCode); process.exitCode = 9; });
process.on('exit', (code) => { console.log('second', code, process.exitCode); queueMicrotask(() => console.log('microtask')); });
throw new Error('fatal');
