// A `then` is queued when the one before has run.
Promise.resolve()
  .then(() => console.log('first then'))
  .then(() => console.log('second then'));
queueMicrotask(() => console.log('queueMicrotask'));
console.log('script');
