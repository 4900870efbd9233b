// A broadcast crosses threads, and receiveMessageOnPort sees another thread's message at once.
const { Worker, isMainThread, parentPort, receiveMessageOnPort, workerData } = require('node:worker_threads');
const channel = new BroadcastChannel('news');
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  const cell = new Int32Array(new SharedArrayBuffer(4));
  new Worker(__filename, { workerData: { cell, port: port2 }, transferList: [port2] });
  Atomics.wait(cell, 0, 0);
  console.log(receiveMessageOnPort(port1), receiveMessageOnPort(port1));
  channel.onmessage = ({ data }) => { console.log(data); channel.close(); };
  channel.postMessage(new Map([['big', 1n]]));
} else {
  channel.onmessage = ({ data }) => { channel.postMessage([data, new DOMException('m', 'AbortError').name]); channel.close(); };
  workerData.port.postMessage('ready');
  Atomics.store(workerData.cell, 0, 1);
  Atomics.notify(workerData.cell, 0);
}
