// Only the first message of a burst is queued when posted, so the rest fall behind timers set later.
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => console.log('message', data);
for (let i = 1; i <= 3; i++) {
  port2.postMessage(i);
  setTimeout(() => console.log('timer', i));
}
