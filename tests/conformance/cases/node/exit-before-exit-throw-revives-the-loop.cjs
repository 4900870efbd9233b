// A handled throw in a beforeExit listener forces one more turn, and so one more beforeExit.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
process.on('beforeExit', () => console.log('beforeExit'));
process.once('beforeExit', () => { process.nextTick(() => console.log('tick')); throw new Error('in listener'); });
process.on('exit', (code) => console.log('exit', code));
