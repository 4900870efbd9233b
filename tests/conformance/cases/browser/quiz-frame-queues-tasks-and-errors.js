// What a frame callback queues waits for the rest of the frame, apart from microtasks and error events.
onerror = (message) => console.log(message);
onunhandledrejection = (event) => console.log('unhandled', event.reason);
onmessage = ({ data }) => console.log(data);
requestAnimationFrame(async () => {
  console.log('frame 1');
  postMessage('message');
  scheduler.postTask(() => console.log('user-blocking'), { priority: 'user-blocking' });
  await null;
  throw 'async frame';
});
requestAnimationFrame(() => {
  setTimeout(() => console.log('timer'));
  queueMicrotask(() => console.log('microtask'));
  throw new Error('frame 2');
});
