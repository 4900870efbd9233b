// A port listener's throw surfaces on a tick, after the other listeners, and later messages wait a turn.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const { port1, port2 } = new MessageChannel();
port1.on('message', (n) => {
  queueMicrotask(() => console.log('microtask', n));
  if (n === 1) throw new Error('in listener');
});
port1.on('message', (n) => { console.log('second listener', n); if (n === 3) port1.close(); });
for (const n of [1, 2, 3]) port2.postMessage(n);
setImmediate(() => console.log('immediate'));
