// Closed ports report after immediates, newest first, and their peers follow a turn later.
const channels = ['a', 'b'].map((name) => {
  const channel = new MessageChannel();
  for (const end of ['port1', 'port2']) {
    channel[end].on('message', (text) => console.log('message', name, end, text));
    channel[end].on('close', () => { console.log('close', name, end); process.nextTick(() => console.log('tick')); });
  }
  return channel;
});
setImmediate(() => {
  for (const { port1, port2 } of channels) {
    port1.postMessage('sent before close');
    port2.postMessage('to the closing end');
    port1.close();
    port1.postMessage('sent after close');
  }
  setImmediate(() => { console.log('turn 2'); setImmediate(() => console.log('turn 3')); });
});
setImmediate(() => console.log('turn 1'));
