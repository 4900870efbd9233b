// Posting order across ports holds only for each port's first message; later ones fall behind.
const a = new MessageChannel(), b = new MessageChannel();
onmessage = a.port1.onmessage = a.port2.onmessage = b.port1.onmessage = ({ data }) => console.log(data);
setTimeout(() => {
  b.port2.postMessage('b 1');
  a.port2.postMessage('a 1');
  setTimeout(() => console.log('timer 1'));
  b.port2.postMessage('b 2');
  postMessage('window');
  a.port1.postMessage('a reversed');
  a.port2.postMessage('a 2');
  setTimeout(() => console.log('timer 2'));
}, 100);
