// 50,000 round trips of 64 bytes, over ten loopback connections.
const net = require('node:net');
const message = Buffer.alloc(64);
let left = 50_000;
const server = net.createServer({ noDelay: true }, (socket) => socket.pipe(socket));
server.listen(0, '127.0.0.1', () => {
  for (let i = 0; i < 10; i++) {
    const client = net.connect({ host: '127.0.0.1', port: server.address().port, noDelay: true });
    const send = () => (left-- > 0 ? client.write(message) : client.end());
    client.on('connect', send).on('data', send);
  }
  server.unref();
});
process.on('exit', () => console.log(left));
