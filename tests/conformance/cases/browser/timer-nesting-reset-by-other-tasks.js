// Any task that is not a timer resets the nesting level; a microtask does not.
const hops = {
  microtask: (next) => queueMicrotask(next),
  message: (next) => { onmessage = next; postMessage(''); },
  postTask: (next) => scheduler.postTask(next),
  yield: (next) => scheduler.yield().then(next),
  frame: (next) => requestAnimationFrame(next),
  idle: (next) => requestIdleCallback(next),
  'abort timeout': (next) => { AbortSignal.timeout(0).onabort = next; },
};
(async () => {
  for (const [name, hop] of Object.entries(hops)) {
    let fastest = Infinity;
    for (let round = 0; round < 3; round++) {
      for (let level = 0; level < 7; level++) await new Promise((resolve) => setTimeout(resolve));
      await new Promise(hop);
      const start = performance.now();
      await new Promise((resolve) => setTimeout(resolve));
      fastest = Math.min(fastest, performance.now() - start);
    }
    console.log(name, fastest > 3.5 ? 'still clamped' : 'resets');
  }
})();
