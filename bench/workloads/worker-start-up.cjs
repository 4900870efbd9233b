// Starts workers one after another. Each says one thing and ends.
const { Worker } = require('node:worker_threads');

function next(left) {
  if (left === 0) return;
  const worker = new Worker("require('node:worker_threads').parentPort.postMessage(1)", {
    eval: true,
  });
  worker.on('message', () => {}).on('exit', () => next(left - 1));
}
next(40);
