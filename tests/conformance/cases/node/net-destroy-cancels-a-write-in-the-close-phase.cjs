// A write that is still going on when its socket is destroyed is called back after immediates, and before 'close'.
const net = require('node:net');
const server = net.createServer({ pauseOnConnect: true }, (socket) => socket.unref()).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    client.write(Buffer.alloc(48 << 20), (error) => console.log('write', error?.code));
    client.destroy();
    setImmediate(() => console.log('immediate'));
  });
  client.on('close', () => { console.log('close'); server.close(); });
});
