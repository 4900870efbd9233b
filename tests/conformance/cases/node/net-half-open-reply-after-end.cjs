// With allowHalfOpen a server can still write after the client has ended.
const net = require('node:net');
const { text } = require('node:stream/consumers');
const server = net.createServer({ allowHalfOpen: true }, (socket) => {
  let got = '';
  socket.on('data', (chunk) => { got += chunk; }).on('end', () => {
    console.log('server', got, socket.readyState);
    setTimeout(() => socket.end(got.toUpperCase()), 5);
  });
  server.close();
}).listen(0, async () => {
  const client = net.connect(server.address().port, 'localhost');
  client.write('ab');
  client.end('6364', 'hex');
  console.log('client', await text(client), client.bytesWritten, client.bytesRead);
});
