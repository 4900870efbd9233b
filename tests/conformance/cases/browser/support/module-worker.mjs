try { importScripts('imported-by-worker.js'); } catch (error) { postMessage(`${error.name} ${this}`); }
onmessage = ({ ports: [port] }) => {
  const inner = new Worker('echo-worker.js');
  inner.onmessage = ({ data }) => port.postMessage(data);
  port.onmessage = ({ data }) => inner.postMessage(`${data}, by way of two workers`);
};
