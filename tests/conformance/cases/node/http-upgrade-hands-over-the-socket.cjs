// After an upgrade both sides get the socket, and whatever followed the head.
const http = require('node:http');
const server = http.createServer().on('upgrade', (request, socket) => {
  console.log('server', request.headers.upgrade);
  socket.write('HTTP/1.1 101\r\nConnection: upgrade\r\nUpgrade: echo\r\n\r\nearly');
  socket.pipe(socket);
  server.close();
}).listen(0, '127.0.0.1', () => {
  const headers = { connection: 'upgrade', upgrade: 'echo' };
  http.get({ host: '127.0.0.1', port: server.address().port, headers }).on('upgrade', (response, socket, head) => {
    console.log('client', response.statusCode, `${head}`);
    socket.end('late').on('data', (chunk) => console.log('echo', `${chunk}`));
  });
});
