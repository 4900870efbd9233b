// 300,000 small objects through a MessageChannel, each sent on receipt of the last.
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  if (data.count < 300_000) return port2.postMessage({ count: data.count + 1, name: 'next' });
  console.log(data.count);
  port1.close();
};
port2.postMessage({ count: 1, name: 'first' });
