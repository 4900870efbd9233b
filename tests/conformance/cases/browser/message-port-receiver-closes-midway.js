// A port that closes itself gets none of the messages still on their way to it.
const { port1, port2 } = new MessageChannel();
port1.onmessage = (event) => {
  console.log(event.data, JSON.stringify(event.origin), event.source, event.target === port1);
  if (event.data === 2) port1.close();
};
for (const n of [1, 2, 3, 4]) port2.postMessage(n);
setTimeout(() => { port2.postMessage(5); console.log('posting to a closed peer does not throw'); }, 100);
