// 1 GiB through one loopback connection, with backpressure.
const net = require('node:net');
const chunk = Buffer.alloc(64 * 1024);
const server = net.createServer((socket) => {
  socket.resume().on('end', () => console.log(socket.bytesRead));
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  let left = 16 * 1024;
  const send = () => {
    while (left-- > 0) if (!client.write(chunk)) return;
    client.end();
  };
  client.on('connect', send).on('drain', send);
});
