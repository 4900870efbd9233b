// terminate() ends a busy loop, endless microtasks and a blocked wait, and runs no `finally`.
const { Worker } = require('node:worker_threads');
const { once } = require('node:events');
const bodies = [
  'for (;;);',
  '(function again() { Promise.resolve().then(again); })();',
  'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);',
  'setInterval(() => {}, 1);',
];
(async () => {
  for (const body of bodies) {
    const worker = new Worker(
      `const { parentPort } = require('node:worker_threads');
       process.on('exit', () => parentPort.postMessage('exit event'));
       parentPort.postMessage('started');
       try { ${body} } catch { parentPort.postMessage('caught'); }`,
      { eval: true },
    );
    await once(worker, 'message');
    worker.on('message', console.log);
    console.log(await worker.terminate(), worker.threadId, await worker.terminate());
  }
})();
