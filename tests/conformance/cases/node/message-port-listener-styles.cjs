// on() gets the value, the others share one MessageEvent, and no drain separates the listeners.
const { port1, port2 } = new MessageChannel();
let seen;
port1.addEventListener('message', (event) => {
  seen = event;
  console.log('addEventListener', event.constructor.name, event.type, event.data, event.target === port1, event.ports);
  queueMicrotask(() => console.log('microtask'));
});
port1.onmessage = () => console.log('replaced');
port1.once('message', (value) => console.log('once', value));
port1.onmessage = (event) => { console.log('onmessage', event === seen); if (event.data === 'last') port1.close(); };
const data = { n: 1 };
port2.postMessage(data);
data.n = 2;
port2.postMessage('last');
