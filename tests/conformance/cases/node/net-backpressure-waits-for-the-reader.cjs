// A write that the peer has no room for ends only once the peer reads.
const net = require('node:net');
const size = 48 << 20;
const server = net.createServer((socket) => {
  server.close();
  setTimeout(() => {
    console.log('reading');
    socket.resume().on('end', () => console.log('read', socket.bytesRead === size));
  }, 60);
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    console.log('write gives', client.write(Buffer.alloc(size), () => console.log('written')));
    client.on('drain', () => { console.log('drain'); client.end(); });
  });
});
