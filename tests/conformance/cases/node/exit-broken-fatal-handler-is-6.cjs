// An uncaught exception ends with status 6 when process._fatalException is not a function.
process.on('exit', () => console.log('exit'));
process._fatalException = undefined;
console.log('throwing');
throw new Error('fatal');
