// One callback for each of the loop's stops.
setTimeout(() => {
  console.log('timers');
  const { port1, port2 } = new MessageChannel();
  port2.once('message', () => {
    console.log('poll');
    port2.close();
  });
  port2.once('close', () => console.log('close'));
  setImmediate(() => console.log('check'));
  port1.postMessage('hello');
  process.nextTick(() =>
    console.log('a tick, between phases'),
  );
}, 1);
