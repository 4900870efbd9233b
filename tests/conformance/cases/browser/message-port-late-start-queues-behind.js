// start() queues a task for the first waiting message only; the rest are queued once that one has run.
const { port1, port2 } = new MessageChannel();
port1.addEventListener('message', ({ data }) => console.log('message', data));
port2.postMessage(1);
port2.postMessage(2);
setTimeout(() => {
  setTimeout(() => console.log('timer before start'));
  port1.start();
  setTimeout(() => console.log('timer after start'));
  port2.postMessage(3);
  setTimeout(() => console.log('last timer'));
}, 100);
