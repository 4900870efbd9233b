// yield keeps a task's priority across awaits and microtasks, but not inside a timer callback.
async function probe(name) {
  let overtaken = false;
  scheduler.postTask(() => { overtaken = true; });
  await scheduler.yield();
  console.log(name, overtaken ? 'background' : 'user-visible');
}
const ways = {
  direct: (next) => next(),
  microtask: (next) => queueMicrotask(next),
  'awaited timer': async (next) => { await new Promise((resolve) => setTimeout(resolve, 5)); next(); },
  'timer callback': (next) => setTimeout(next),
  'frame callback': (next) => requestAnimationFrame(next),
  'inner task': (next) => scheduler.postTask(next),
};
(async () => {
  for (const [name, way] of Object.entries(ways)) {
    await new Promise((done) => {
      scheduler.postTask(() => way(() => probe(name).then(done)), { priority: 'background' });
    });
  }
})();
