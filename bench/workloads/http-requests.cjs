// 20,000 requests from the http client to the http server, over ten kept connections.
const http = require('node:http');
const agent = new http.Agent({ keepAlive: true });
let left = 20_000;
const server = http.createServer((request, response) => response.end(request.url));
server.listen(0, '127.0.0.1', () => {
  const options = { agent, host: '127.0.0.1', port: server.address().port, path: '/hello' };
  const next = () => {
    if (left-- > 0) http.get(options, (response) => response.resume().on('end', next));
    else if (left === -10) server.close();
  };
  for (let i = 0; i < 10; i++) next();
});
process.on('exit', () => console.log(left));
