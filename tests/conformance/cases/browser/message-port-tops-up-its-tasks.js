// A message posted to a port with a backlog gets its task only when the port's next delivery ends.
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log('message', data);
  setTimeout(() => console.log('timer from', data));
  if (data !== 1) return;
  setTimeout(() => {
    port2.postMessage(4);
    setTimeout(() => console.log('timer set after posting 4'));
  });
};
setTimeout(() => [1, 2, 3].forEach((n) => port2.postMessage(n)), 100);
