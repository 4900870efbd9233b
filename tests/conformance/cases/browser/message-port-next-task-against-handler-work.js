// After a message and its microtasks, the port queues tasks for all its waiting messages together.
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log('message', data);
  setTimeout(() => console.log('timer from', data));
  queueMicrotask(() => setTimeout(() => console.log('timer from microtask of', data)));
};
setTimeout(() => [1, 2, 3].forEach((n) => port2.postMessage(n)), 100);
