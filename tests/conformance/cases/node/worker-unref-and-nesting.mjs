// A worker's own workers end with it, and an unreferenced worker keeps nothing alive.
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
const start = (depth) => new Worker(new URL(import.meta.url), { workerData: depth });
if (isMainThread) {
  const worker = start(1);
  worker.on('message', (text) => { console.log(text); worker.unref(); });
  process.on('exit', () => console.log('exit'));
} else if (workerData < 3) {
  start(workerData + 1).on('message', (text) => parentPort.postMessage(`${text} ${workerData}`));
} else {
  parentPort.postMessage('deepest');
  setInterval(() => {}, 1000);
}
