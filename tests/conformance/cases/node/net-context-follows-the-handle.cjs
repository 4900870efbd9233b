// A socket's callbacks run in the async context that made it, and a reused one's in its new request's.
const http = require('node:http');
const net = require('node:net');
const storage = new (require('node:async_hooks').AsyncLocalStorage)();
const log = (what) => console.log(what, storage.getStore());
const server = http.createServer((request, response) => { log('request'); response.end('x'); });
const get = (name, port) => new Promise((resolve) => storage.run(name, () => {
  const request = http.get({ port, host: '127.0.0.1' }, (response) => {
    log(`response ${request.reusedSocket}`);
    response.resume().on('end', () => { log('end'); setImmediate(resolve); });
  });
}));
storage.run('server', () => server.listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  await get('first', port);
  await get('second', port);
  const client = storage.run('client', () => net.connect(port, '127.0.0.1'));
  client.on('connect', () => { log('connect'); storage.run('writer', () => client.end(() => log('finish'))); });
  client.resume().on('close', () => { log('close'); server.close(); });
}));
