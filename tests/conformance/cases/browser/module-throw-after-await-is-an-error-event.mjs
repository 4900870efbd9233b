// A module that throws after top-level await fires error, not unhandledrejection.
onerror = (message) => console.log('error', message);
onunhandledrejection = (event) => console.log('unhandledrejection', event.reason.message);
await new Promise((resolve) => setTimeout(resolve, 20));
setTimeout(() => console.log('timer'));
queueMicrotask(() => console.log('microtask'));
throw new Error('after await');
