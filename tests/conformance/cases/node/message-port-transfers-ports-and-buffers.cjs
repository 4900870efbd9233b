// A transfer detaches a buffer at once, and a moved port takes its queued messages along.
const outer = new MessageChannel(), inner = new MessageChannel();
const { buffer } = Uint8Array.of(1, 2, 3);
inner.port1.postMessage('queued before the move');
inner.port2.on('close', () => console.log('old object closed'));
for (const args of [[inner.port2], [0, [outer.port1]], [0, [buffer, buffer]], [0, [{}]], [() => {}], []]) {
  try { outer.port1.postMessage(...args); } catch (error) { console.log(error.name, error.code); }
}
outer.port1.postMessage({ port: inner.port2, buffer }, [inner.port2, buffer]);
console.log('detached', buffer.detached);
outer.port2.addEventListener('message', ({ data, ports }) => {
  console.log(new Uint8Array(data.buffer), ports[0] === data.port, data.port === inner.port2);
  data.port.once('message', console.log);
}, { once: true });
setImmediate(() => console.log('immediate'));
