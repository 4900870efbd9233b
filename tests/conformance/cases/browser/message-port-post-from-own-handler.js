// A message posted to a port from its own handler is queued only when that handler has finished.
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log('message', data);
  if (data === 3) return;
  setTimeout(() => console.log('timer before post', data + 1));
  port2.postMessage(data + 1);
  setTimeout(() => console.log('timer after post', data + 1));
};
setTimeout(() => port2.postMessage(1), 100);
