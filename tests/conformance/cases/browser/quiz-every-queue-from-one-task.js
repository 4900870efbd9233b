// Microtasks come first, then user-blocking work, continuations, ordinary tasks by age, background work and idle.
const { port1, port2 } = new MessageChannel();
onmessage = port1.onmessage = ({ data }) => console.log(data);
onunhandledrejection = () => console.log('unhandledrejection');
setTimeout(() => {
  requestIdleCallback(() => console.log('idle'));
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  Promise.reject(new Error());
  postMessage('window message');
  setTimeout(() => console.log('timer'));
  port2.postMessage('port message');
  AbortSignal.timeout(0).onabort = () => console.log('timeout signal');
  scheduler.postTask(() => console.log('user-visible'));
  scheduler.yield().then(() => console.log('continuation'));
  scheduler.postTask(() => console.log('user-blocking'), { priority: 'user-blocking' });
  queueMicrotask(() => console.log('microtask'));
  console.log('sync');
}, 100);
