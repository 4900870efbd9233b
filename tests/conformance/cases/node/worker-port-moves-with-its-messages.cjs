// A port that is sent to a worker takes its waiting messages along, ahead of later ones.
const { Worker, isMainThread, workerData } = require('node:worker_threads');
if (isMainThread) {
  const outer = new MessageChannel();
  const inner = new MessageChannel();
  outer.port1.postMessage('early');
  outer.port1.postMessage({ nested: inner.port2 }, [inner.port2]);
  inner.port1.on('message', (text) => console.log(text)).on('close', () => console.log('inner closed'));
  new Worker(__filename, { workerData: outer.port2, transferList: [outer.port2] });
  outer.port1.postMessage('late');
} else {
  const seen = [];
  workerData.on('message', (value) => {
    seen.push(value);
    if (value !== 'late') return;
    seen[1].nested.postMessage(`${seen[0]}, a port, ${seen[2]}`);
    workerData.close();
  });
}
