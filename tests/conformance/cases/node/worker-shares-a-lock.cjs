// Three workers take turns under a lock made of Atomics, and the main thread waits without blocking.
const { Worker, isMainThread, workerData } = require('node:worker_threads');
const [lock, total, done] = [0, 1, 2];
if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(12));
  const alive = setInterval(() => {}, 1000);
  for (let i = 0; i < 3; i++) new Worker(__filename, { workerData: cells });
  (async () => {
    for (let seen; (seen = Atomics.load(cells, done)) < 3;) await Atomics.waitAsync(cells, done, seen).value;
    console.log(cells[total]);
    clearInterval(alive);
  })();
} else {
  for (let i = 0; i < 2000; i++) {
    while (Atomics.compareExchange(workerData, lock, 0, 1) !== 0) Atomics.wait(workerData, lock, 1);
    workerData[total]++;
    Atomics.store(workerData, lock, 0);
    Atomics.notify(workerData, lock, 1);
  }
  Atomics.add(workerData, done, 1);
  Atomics.notify(workerData, done);
}
