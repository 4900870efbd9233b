// Port events see the store in which the channel was made, not that of the listener or the sender.
const storage = new (require('node:async_hooks').AsyncLocalStorage)();
const { port1, port2 } = storage.run('creator', () => new MessageChannel());
storage.run('listener', () => {
  port1.on('message', (n) => { console.log('message', n, storage.getStore()); storage.enterWith('entered'); });
  port1.on('close', () => console.log('close', storage.getStore()));
});
storage.run('sender', () => { port2.postMessage(1); port2.postMessage(2); port2.close(); });
