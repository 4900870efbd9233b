console.log('throwing runs');
queueMicrotask(() => console.log('throwing microtask'));
throw new RangeError('from module');
