// Tasks queued by one idle callback, background ones too, run before the next idle callback, even after a throw.
onerror = (message) => { console.log(message); return true; };
requestIdleCallback(() => {
  console.log('idle 1');
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  setTimeout(() => console.log('timer'));
  queueMicrotask(() => console.log('microtask'));
  throw new Error('from idle');
});
requestIdleCallback(() => console.log('idle 2'));
