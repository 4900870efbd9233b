// Two threads, and one number that both can see.
import { Worker } from 'node:worker_threads';

const cell = new Int32Array(new SharedArrayBuffer(4));
new Worker(new URL('worker.mjs', import.meta.url), {
  workerData: cell,
});

console.log('before:', Atomics.load(cell, 0));
setTimeout(
  () => console.log('the loop is free meanwhile'),
  1,
);
const keepAlive = setTimeout(
  () => console.log('no answer'),
  5000,
);
await Atomics.waitAsync(cell, 0, 0).value;
console.log('after:', Atomics.load(cell, 0));
clearTimeout(keepAlive);
