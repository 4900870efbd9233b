// A throw in an entry module reaches uncaughtException with a rejection as origin, bypassing unhandledRejection.
process.on('unhandledRejection', () => console.log('unhandledRejection listener'));
process.on('uncaughtException', (error, origin) => console.log('uncaught', origin, error.message));
process.on('exit', (code) => console.log('exit', code));
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
setImmediate(() => console.log('immediate'));
throw new Error('module');
