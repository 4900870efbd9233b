// A handled throw in the entry script is followed by its drain, and a throwing tick there by the first timer.
process.on('uncaughtException', (error, origin) => console.log(origin, error.message));
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
queueMicrotask(() => console.log('microtask'));
process.nextTick(() => console.log('first tick'));
process.nextTick(() => { throw new Error('second tick'); });
process.nextTick(() => console.log('third tick'));
for (const end = Date.now() + 10; Date.now() < end;);
throw new Error('script');
