// 5,000 calls of fetch to the http server, ten at a time.
const http = require('node:http');
let left = 5000;
const server = http.createServer((request, response) => response.end(request.url));
server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}/hello`;
  const work = async () => {
    while (left-- > 0) await (await fetch(url)).text();
  };
  await Promise.all(Array.from({ length: 10 }, work));
  console.log(left);
  server.close();
});
