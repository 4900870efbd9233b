// A port in use, a refused connection and a reset each give their own error.
const net = require('node:net');
const { once } = require('node:events');
const show = ([error]) => console.log(error.code, error.syscall, error.message.replace(/\d+$/, 'PORT'));
const server = net.createServer((socket) => socket.once('data', () => socket.resetAndDestroy()));
server.listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  show(await once(net.createServer().listen(port, '127.0.0.1'), 'error'));
  const client = net.connect(port, '127.0.0.1');
  client.write('x');
  show(await once(client, 'error'));
  server.close();
  show(await once(net.connect(port, '127.0.0.1'), 'error'));
});
