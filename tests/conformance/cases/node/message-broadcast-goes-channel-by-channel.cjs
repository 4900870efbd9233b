// A broadcast reaches the other open channels of its name, each taking all its messages in creation order.
const [a, b, c, closed, other] = ['room', 'room', 'room', 'room', 'other'].map((name) => new BroadcastChannel(name));
for (const [label, channel] of Object.entries({ other, closed, c, b, a })) {
  channel.onmessage = ({ data }) => console.log(label, channel.name, data);
}
c.postMessage('from c');
a.postMessage('from a');
closed.close();
try { closed.postMessage('late'); } catch (error) { console.log(error.name); }
setImmediate(() => { console.log('immediate'); a.close(); b.close(); c.unref(); other.unref(); });
