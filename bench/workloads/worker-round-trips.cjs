// A small object goes to a worker and back 50,000 times, one trip at a time.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  let trips = 0;
  worker.on('exit', () => console.log(trips));
  worker.on('message', ({ left }) => {
    trips++;
    if (left === 1) worker.terminate();
    else worker.postMessage({ left: left - 1 });
  });
  worker.postMessage({ left: 50_000 });
} else {
  parentPort.on('message', (message) => parentPort.postMessage(message));
}
