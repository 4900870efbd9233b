// A transferred port brings its waiting messages along, and the sender's objects go dead at once.
const { port1, port2 } = new MessageChannel();
const buffer = new ArrayBuffer(8);
port1.postMessage('before transfer');
onmessage = ({ data, ports }) => {
  console.log('window', data.buffer.byteLength, ports.length, ports[0] === data.port, ports[0] === port2);
  ports[0].onmessage = (event) => {
    console.log('new port:', event.data);
    if (event.data === 'after transfer') ports[0].postMessage('reply');
  };
};
postMessage({ buffer, port: port2 }, '*', [port2, buffer]);
console.log('detached', buffer.detached);
port2.postMessage('from the old port');
port1.postMessage('after transfer');
port1.onmessage = ({ data }) => console.log('first port:', data);
