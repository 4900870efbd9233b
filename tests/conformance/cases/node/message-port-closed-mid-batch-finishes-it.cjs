// A port closed by its own listener finishes its batch; the other end learns in the close phase.
const { port1, port2 } = new MessageChannel();
port1.on('close', () => console.log('close'));
port1.on('message', (n) => {
  console.log('message', n);
  port1.close();
  if (n === 1) port2.postMessage('posted after close');
});
for (const n of [1, 2, 3]) port2.postMessage(n);
port2.on('close', () => console.log('other end closed'));
setImmediate(() => { console.log('immediate'); setImmediate(() => console.log('next turn')); });
