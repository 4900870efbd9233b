// A throw in an exit listener comes out of process.exit(), and the program goes on without nextTick.
process.once('exit', () => { throw new Error('in listener'); });
try { process.exit(3); } catch (error) { console.log('caught', error.message, process.exitCode); }
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));
