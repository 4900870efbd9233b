// A broadcast does not keep posting order with a 0 ms timer: it may arrive before or after it.
const sender = new BroadcastChannel('news'), receiver = new BroadcastChannel('news');
receiver.onmessage = () => console.log('broadcast');
setTimeout(() => {
  sender.postMessage('');
  setTimeout(() => console.log('timer'));
}, 100);
