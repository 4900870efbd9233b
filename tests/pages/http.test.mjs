// fetch over HTTP, against a server of our own on loopback.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { glassloop } from '../support/glassloop.mjs';

const routes = {
  async echo(request, response) {
    const { method, headers } = request;
    response.end(`${method} ${headers['content-type']} ${headers['x-own']} ${await text(request)}`);
  },
  redirect(_, response, query) {
    response.writeHead(+query.get('status'), { location: query.get('to') }).end();
  },
  loop: (_, response) => response.writeHead(302, { location: '/loop' }).end(),
  zipped: (_, response) =>
    response.writeHead(404, { 'content-encoding': 'gzip' }).end(gzipSync('é')),
  silent() {},
  endless: (_, response) => response.write('start'),
  cut: (_, response) => response.write('start', () => response.destroy()),
};

let connections = 0;
const server = http.createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  routes[pathname.slice(1)](request, response, searchParams);
});
server.on('connection', () => connections++);
await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => server.close().closeAllConnections());

// With no environment, no proxy is used.
function run(code, ...options) {
  const get = `const get = (path, init) => fetch('http://127.0.0.1:${server.address().port}/' + path, init);`;
  return glassloop(['run', '--host', 'browser', ...options, '-e', `${get} await 0; ${code}`], {
    env: {},
  });
}

async function prints(code, ...lines) {
  assert.deepEqual(await run(code), { stdout: `${lines.join('\n')}\n`, stderr: '', status: 0 });
}

test('methods, headers, bodies and statuses go through', () =>
  prints(
    `console.log(await (await get('echo', { method: 'PUT', body: 'é', headers: { 'X-Own': 1 } })).text());
     const missing = await get('zipped');
     console.log(missing.status, missing.statusText, await missing.text());
     console.log((await get('echo', { method: 'HEAD' })).body);
     console.log((await Promise.all(Array.from({ length: 200 }, async () => (await get('echo')).text()))).length);`,
    'PUT text/plain;charset=UTF-8 1 é',
    '404 Not Found é',
    'null',
    '200',
  ));

test('redirects follow the standard, and stay on HTTP', () =>
  prints(
    `for (const status of [302, 307]) {
       const response = await get('redirect?to=echo&status=' + status, { method: 'POST', body: 'b' });
       console.log(response.redirected, response.url.endsWith('/echo'), await response.text());
     }
     console.log((await get('loop', { redirect: 'manual' })).type);
     for (const [path, init] of [['loop'], ['loop', { redirect: 'error' }], ['redirect?status=302&to=data:,a']]) {
       await get(path, init).catch((error) => console.log(error.message));
     }`,
    'true true GET undefined undefined ',
    'true true POST text/plain;charset=UTF-8 undefined b',
    'opaqueredirect',
    ...Array(3).fill('Failed to fetch'),
  ));

test('an abort or a broken connection rejects, and lets the run end', () =>
  prints(
    `const show = (error) => console.log(error.name);
     await get('silent', { signal: AbortSignal.timeout(50) }).catch(show);
     const controller = new AbortController();
     const body = (await get('endless', { signal: controller.signal })).text();
     controller.abort();
     await body.catch(show);
     await get('cut').then((response) => response.text()).catch(show);`,
    'TimeoutError',
    'AbortError',
    'TypeError',
  ));

test('--timeout ends a run that waits for a server', async () => {
  const { stderr, status } = await run(`get('silent')`, '--timeout', '300ms');
  assert.deepEqual([/1 HTTP request/.test(stderr), status], [true, 124]);
});

test('a simulated run opens no socket', async () => {
  const before = connections;
  assert.match(
    (await run(`await get('echo')`, '--simulate')).stderr,
    /simulated run has no network/,
  );
  assert.equal(connections, before);
});
