// A script's throw reaches every error listener before any microtask, and its timers and load still come.
addEventListener('error', (event) => {
  console.log(event.message);
  queueMicrotask(() => console.log('microtask from the listener'));
});
addEventListener('error', () => console.log('second listener'));
addEventListener('load', () => setTimeout(() => console.log('timer from load')));
setTimeout(() => console.log('timer'));
queueMicrotask(() => console.log('microtask'));
throw new Error('top level');
