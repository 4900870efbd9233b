import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { folderOf, glassloop } from '../support/glassloop.mjs';
import { open, serve } from '../support/viewer.mjs';

const address = await serve();
const { origin, port, pathname } = new URL(address);
const run = JSON.stringify({ entry: 'a.js', files: { 'a.js': "console.log('it' + 'ran')" } });

async function ask(path, { body, ...headers } = {}) {
  const request = http.request(origin + path, {
    method: body ? 'POST' : 'GET',
    headers,
    agent: false,
  });
  const [response] = await once(request.end(body), 'response');
  request.on('error', () => {});
  return { status: response.statusCode, body: await text(response) };
}

test('the server needs its token, its own Host and its own Origin', async () => {
  assert.match((await ask(`${pathname}trace`, { body: run, origin })).body, /itran/);
  const refused = [
    ['/'],
    ['/trace', { body: run }],
    [`${pathname.slice(0, -2)}/trace`, { body: run }],
    [`/${'0'.repeat(32)}/trace`, { body: run }],
    [pathname, { host: `rebound.example:${port}` }],
    [`${pathname}trace`, { body: run, host: `localhost.example:${port}` }],
    [`${pathname}trace`, { body: run, origin: 'http://other.example' }],
    [`${pathname}trace`, { body: run, origin: 'http://127.0.0.1:1' }],
    [`${pathname}export`, { body: '{}', origin: 'null' }],
  ];
  for (const [path, options] of refused) {
    const { status, body } = await ask(path, options);
    assert.equal(status, 403, path);
    assert.ok(!body.includes(pathname) && !body.includes('itran'));
  }
  assert.notEqual(new URL(await serve()).pathname, pathname);
});

test('it listens on loopback only, and does not share its port', async () => {
  const hex = Number(port).toString(16).toUpperCase().padStart(4, '0');
  const listeners = fs
    .readFileSync('/proc/net/tcp', 'utf8')
    .match(new RegExp(`\\w+(?=:${hex} \\S+ 0A)`, 'g'));
  assert.deepEqual(listeners, ['0100007F']);
  const { status, stderr } = await glassloop(['view', '--no-open', '--port', port]);
  assert.equal(status, 1);
  assert.match(stderr, /cannot listen on port \d+: Address already in use/);
});

test('a malformed or oversized request is refused, and the next is served', async () => {
  for (const body of ['{', '[]', '{"entry":1,"files":{}}', '['.repeat(1e5) + ']'.repeat(1e5)]) {
    for (const errand of ['trace', 'export'])
      assert.equal((await ask(pathname + errand, { body })).status, 422);
  }
  assert.equal((await ask(`${pathname}trace`, { body: 'x'.repeat(33 << 20) })).status, 413);
  assert.equal((await ask(`${pathname}../../etc/passwd`)).status, 403);
  assert.equal((await ask(`${pathname}trace`, { body: run })).status, 200);
});

test('markup in source, console text and values stays text', async (t) => {
  const markup = '</script><img src=x onerror=alert(1)><b id=made>';
  const folder = folderOf({
    '<b id=made>.js': `const o = { '${markup}': '${markup}' };\nconsole.log('${markup}');\nPromise.reject('${markup}');`,
  });
  const machine = await open(t, await serve(`${folder}/<b id=made>.js`));
  await machine.press('ArrowRight', 2);
  assert.deepEqual(await machine.console(), [markup]);
  assert.ok((await machine.text('.heap')).includes('<img src=x'));
  assert.ok((await machine.findings()).includes(markup));
  assert.equal(await machine.page.locator('#made, img[src]').count(), 0);
});

test('the screen runs no script and loads nothing, whatever a trace holds', async (t) => {
  const seen = [];
  const mock = http.createServer((request, response) => response.end(void seen.push(request.url)));
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  t.after(() => mock.close());
  const url = `http://127.0.0.1:${mock.address().port}`;
  const html = `<meta http-equiv=refresh content="0;url=${url}/refresh"><link rel=stylesheet href=${url}/sheet>
    <style>@import "${url}/import"; p { background: url(${url}/background) }</style><p>safe</p>
    <img src=${url}/image onerror="top.document.title='ran'"><script>top.document.title='ran'</script>
    <iframe src=${url}/frame></iframe><svg onload="top.document.title='ran'"></svg><a href=${url}/link>link</a>`;
  const { stdout } = await glassloop([
    'explain',
    '--format',
    'json',
    '--host',
    'browser',
    '-e',
    "document.body.append('x')",
  ]);
  const trace = JSON.parse(stdout);
  trace.events.find(({ type }) => type === 'paint').html = html;
  const machine = await open(
    t,
    await serve(`${folderOf({ 'a.json': JSON.stringify(trace) })}/a.json`),
  );
  await machine.press('End');
  assert.equal(await machine.screen.locator('p').innerText(), 'safe');
  await machine.click('Click the page at this moment');
  await machine.page.waitForLoadState('networkidle');
  assert.equal(
    await machine.page.locator('.screen iframe').getAttribute('sandbox'),
    'allow-same-origin',
  );
  assert.notEqual(await machine.page.title(), 'ran');
  assert.deepEqual(seen, []);
});
