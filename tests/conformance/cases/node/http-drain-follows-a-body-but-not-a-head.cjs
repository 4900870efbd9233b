// In one read, ticks and microtasks run after each piece of a request's body, but not between two pipelined heads.
const http = require('node:http');
const net = require('node:net');
const server = http.createServer((request, response) => {
  console.log('request', request.url);
  queueMicrotask(() => console.log('microtask', request.url, request.complete));
  request.on('data', (chunk) => console.log('data', `${chunk}`));
  request.on('end', () => { console.log('end', request.url, request.trailers.sum); response.end(); });
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1').resume().on('close', () => server.close()).write(
    'GET /a HTTP/1.1\r\nHost: x\r\n\r\nGET /b HTTP/1.1\r\nHost: x\r\n\r\n' +
    'POST /c HTTP/1.1\r\nHost: x\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n2;e=f\r\nyz\r\n0\r\nSum: 3\r\n\r\n');
});
