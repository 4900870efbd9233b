// A status needs no reason. With insecureHTTPParser a head may also have bare line feeds and control characters.
const http = require('node:http');
const net = require('node:net');
const replies = ['HTTP/1.1 200\r\nA: b\r\n\r\n', 'HTTP/1.1 200 OK\nA: b\nContent-Length: 0\n\n', 'HTTP/1.0 200 OK\r\nA: \x01b\r\n\r\n'];
const server = net.createServer((socket) => {
  socket.on('error', () => {}).once('data', (head) => socket.end(replies[`${head}`[5]]));
}).listen(0, '127.0.0.1', async () => {
  for (const insecureHTTPParser of [false, true]) {
    for (const index of replies.keys()) {
      const options = { host: '127.0.0.1', port: server.address().port, path: `/${index}`, agent: false, insecureHTTPParser };
      console.log(await new Promise((resolve) => {
        http.get(options, (response) => resolve(JSON.stringify([response.resume().statusMessage, response.headers.a])))
          .on('error', (error) => resolve(error.code));
      }));
    }
  }
  server.close();
});
