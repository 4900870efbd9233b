// A window message carries a snapshot of its data, the sender's origin and the sending window.
onmessage = (event) => {
  console.log(event.constructor.name, event.data.count, event.data === data);
  console.log('origin', event.origin === origin, 'source', event.source === window, 'target', event.target === self);
  console.log(event.isTrusted, event.bubbles, event.cancelable, event.ports.length, Object.isFrozen(event.ports));
};
const data = { count: 1 };
postMessage(data, '*');
data.count = 2;
