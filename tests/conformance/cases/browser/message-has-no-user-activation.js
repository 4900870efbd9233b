// A message says nothing of the user's activity unless its sender asks.
const { port1, port2 } = new MessageChannel();
port2.onmessage = (event) => console.log(event.data, event.userActivation);
port1.postMessage('plain');
port1.postMessage('declined', { includeUserActivation: false });
