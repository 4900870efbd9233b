// fetch follows redirects, streams both ways, unzips, sends forms, and fails as Node's does.
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
let finish;
const server = http.createServer(async (request, response) => {
  const body = await buffer(request);
  if (request.url === '/moved') return response.writeHead(302, { location: '/here' }).end();
  if (request.url === '/zipped') return response.setHeader('content-encoding', 'gzip').end(gzipSync(request.headers['accept-encoding'].repeat(1e4)));
  if (request.url === '/drop') return response.destroy();
  response.setHeader('content-type', request.headers['content-type'] ?? 'text/plain');
  if (request.url !== '/slow') return response.end(body.length ? body : `${request.method} ${request.url}`);
  response.write('first');
  finish = () => response.end('last');
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const url = `http://127.0.0.1:${server.address().port}`;
const failure = (error) => console.log(error.name, error.message, error.cause?.code);

const moved = await fetch(`${url}/moved`, { method: 'POST', body: 'x' });
console.log(moved.redirected, await moved.clone().text(), moved.bodyUsed, (await moved.blob()).type, moved.bodyUsed);
await moved.text().catch(failure);
console.log((await fetch(`${url}/moved`, { redirect: 'manual' })).status);
console.log(await (await fetch(url, { method: 'PUT', body: new Blob(['a', 'é']).stream(), duplex: 'half' })).text());
console.log((await (await fetch(`${url}/zipped`)).text()).length);

const form = new FormData();
form.append('a"', '1\n2');
form.append('file', new Blob(['xyz'], { type: 'a/b' }), 'name.txt');
for (const [name, value] of await (await fetch(url, { method: 'POST', body: form })).formData())
  console.log(JSON.stringify([name, value.name ?? value, value.type, value.size]));

for await (const chunk of (await fetch(`${url}/slow`)).body.pipeThrough(new TextDecoderStream())) {
  console.log(chunk);
  if (chunk === 'first') finish();
}
const controller = new AbortController();
const cut = (await fetch(`${url}/slow`, { signal: controller.signal })).text();
controller.abort();
await cut.catch(failure);
await fetch(`${url}/drop`).catch(failure);
await fetch('/relative').catch(failure);
server.closeAllConnections();
server.close();
