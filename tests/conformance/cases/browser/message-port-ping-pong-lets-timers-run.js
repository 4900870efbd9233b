// Each hop of a port ping-pong goes to the back of the queue, taking turns with a chain of 0 ms timers.
const { port1, port2 } = new MessageChannel();
port1.onmessage = port2.onmessage = ({ data, target }) => {
  console.log('hop', data);
  if (data < 4) target.postMessage(data + 1);
};
function tick(n) {
  console.log('timer', n);
  if (n < 4) setTimeout(tick, 0, n + 1);
}
setTimeout(() => {
  port1.postMessage(1);
  setTimeout(tick, 0, 1);
}, 100);
