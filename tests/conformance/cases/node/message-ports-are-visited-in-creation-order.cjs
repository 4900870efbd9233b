// Ports deliver in creation order; a message to a later port arrives this turn, to an earlier one the next.
const [a, b, c] = ['a', 'b', 'c'].map((name) => {
  const { port1, port2 } = new MessageChannel();
  port1.on('message', (text) => {
    console.log(name, text);
    if (text === 'relay') for (const port of [a, b, c]) port.postMessage('relayed');
  }).unref();
  return port2;
});
c.postMessage('posted first');
b.postMessage('relay');
a.postMessage('posted last');
setImmediate(() => { console.log('turn 1'); setImmediate(() => console.log('turn 2')); });
