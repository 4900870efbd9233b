// Each receiver of a broadcast gets its own copy, a closed one gets nothing, and a closed sender throws.
const [sender, first, closed, last] = Array.from({ length: 4 }, () => new BroadcastChannel('news'));
first.onmessage = (event) => {
  console.log('first', event.data.count++, event.origin === origin, event.source);
  queueMicrotask(() => console.log('microtask'));
  closed.close();
};
closed.onmessage = () => console.log('closed');
last.addEventListener('message', ({ data }) => console.log('last', data.count));
sender.postMessage({ count: 1 });
sender.close();
try { sender.postMessage(2); } catch (error) { console.log(sender.name, error.name); }
