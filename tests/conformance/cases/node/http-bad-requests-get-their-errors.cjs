// A malformed or oversized request gets its error and status, and a connection that is open meanwhile still works.
const http = require('node:http');
const net = require('node:net');
const { text } = require('node:stream/consumers');
const post = 'POST / HTTP/1.1\r\nHost: x\r\n';
const requests = [
  'nonsense', 'GET / HTTP/3.7\r\n\r\n', 'GET x HTTP/1.1\r\n\r\n', 'GET / HTTP/1.1\nHost: x\n\n', `${post}A B: c\r\n\r\n`,
  `${post}A: b\r\n c\r\n\r\n`, `${post}A: \x01\r\n\r\n`, `${post}\rX`, `${post}Content-Length: 1\r\nContent-Length: 1\r\n\r\nx`,
  `${post}Content-Length: -1\r\n\r\n`, `${post}Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n`,
  `${post}Transfer-Encoding: gzip\r\n\r\n`, `${post}Transfer-Encoding: chunked, gzip\r\n\r\n`,
  `${post}Transfer-Encoding: chunked\r\n\r\nzz\r\n`, `${post}Transfer-Encoding: chunked\r\n\r\n1\r\nab\r\n`,
  `${post}Transfer-Encoding: chunked\r\n\r\n1;${'e'.repeat(16_400)}\r\n`, `${post}A: ${'b'.repeat(16_400)}\r\n\r\n`,
  `${post}Content-Length: 5\r\n\r\nab`,
];
const server = http.createServer((request, response) => request.resume().on('end', () => response.end('fine')));
server.on('connection', (socket) => socket.on('error', (error) => console.log(error.code, error.reason)));
server.listen(0, '127.0.0.1', async () => {
  const connect = () => net.connect(server.address().port, '127.0.0.1');
  const bystander = connect();
  bystander.write('GET / HTTP/1.1\r\nHo');
  for (const request of requests) console.log((await text(connect().end(request))).split('\r')[0]);
  console.log((await text(bystander.end('st: x\r\n\r\n'))).slice(-4));
  server.close();
});
