// Classic and module workers, a worker's worker, a transferred port, and a script that is missing.
const classic = new Worker('support/importing-worker.js', { name: 'first' });
classic.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'NetworkError') return;
  const module = new Worker('support/module-worker.mjs', { type: 'module' });
  const { port1, port2 } = new MessageChannel();
  module.onmessage = (event) => console.log(event.data);
  port1.postMessage('hello');
  module.postMessage(null, [port2]);
  port1.onmessage = (event) => {
    console.log(event.data);
    new Worker('support/not-there.js').onerror = (failure) => console.log(failure.constructor.name);
  };
};
