// Microtasks run between the listeners of a timeout signal, but not of a signal that script aborts.
function listen(name, signal) {
  for (const n of [1, 2]) {
    signal.addEventListener('abort', () => {
      console.log(name, 'listener', n);
      queueMicrotask(() => console.log(name, 'microtask', n));
    });
  }
}
const controller = new AbortController(), timeout = AbortSignal.timeout(20);
listen('script', controller.signal);
listen('timeout', timeout);
listen('dependent', AbortSignal.any([timeout]));
controller.abort();
