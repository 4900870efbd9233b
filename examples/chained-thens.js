// Each `then` is queued only when the one before it has run.
Promise.resolve()
  .then(() => console.log('first then'))
  .then(() => console.log('second then'));
queueMicrotask(() => console.log('queueMicrotask'));
console.log('script');
