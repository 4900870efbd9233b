// A value can be too deep to read though it was not too deep to write. Later messages still come.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
if (isMainThread) {
  new Worker(__filename)
    .on('message', (text) => console.log(text))
    .on('messageerror', (error) => console.log('messageerror', error.name));
} else {
  let list = null;
  for (let i = 0; i < 3000; i++) list = { next: list };
  parentPort.postMessage(list);
  parentPort.postMessage('next');
}
