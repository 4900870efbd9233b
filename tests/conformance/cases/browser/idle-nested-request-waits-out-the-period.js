// A request made in an idle callback waits until the period's deadline, though the loop has nothing to do.
setTimeout(() => requestIdleCallback((deadline) => {
  console.log('first');
  const end = performance.now() + deadline.timeRemaining();
  requestIdleCallback(() => console.log('nested, after the deadline', performance.now() > end - 2));
  setTimeout(() => console.log('timer'));
  queueMicrotask(() => console.log('microtask'));
}), 150);
