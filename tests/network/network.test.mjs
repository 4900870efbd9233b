// What cannot be a conformance case: limits, the simulated network's choices, and the telling.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { test } from 'node:test';
import { explainCode } from '../support/explain.mjs';
import { execute, folderOf, glassloop, program } from '../support/glassloop.mjs';

const worlds = { real: [], simulated: ['--simulate'] };
const prelude = `const net = require('net'), http = require('http'), { once } = require('events');`;
const run = (code, ...options) => glassloop(['run', ...options, '-e', prelude + code]);
const printing = (stdout) => ({ stdout, stderr: '', status: 0 });

const echoServer = `${prelude}
  let open = 0;
  const server = net.createServer((socket) => {
    open++;
    socket.on('error', () => {}).on('data', () => socket.write(String(open)));
  }).listen(0, '127.0.0.1', () => start(server.address().port));`;

// The two ends are in two processes, so that neither needs more than 10,000 descriptors or so.
async function serving(context, limit) {
  const code = `${echoServer} function start(port) { console.log(port); }`;
  const words = ['-c', `ulimit -n ${limit} && exec "$@"`, 'sh', program, 'run', '-e', code];
  const server = spawn('sh', words, { stdio: ['ignore', 'pipe', 'inherit'] });
  context.after(() => server.kill());
  const port = Number(await once(server.stdout, 'data'));
  const connect = () => {
    const socket = net.connect(port, '127.0.0.1');
    context.after(() => socket.destroy());
    return socket;
  };
  /** Gives the server's count of its connections, or nothing if this one is turned away. */
  const ask = (socket) =>
    new Promise((resolve) => {
      socket.on('error', () => {}).once('close', () => resolve());
      socket.once('data', (count) => resolve(Number(count))).write('?');
    });
  return { connect, ask };
}

const mostDescriptors = Number((await execute('sh', ['-c', 'ulimit -Hn'], {})).stdout);

test('a server holds 10,000 connections', { skip: mostDescriptors < 10_200 }, async (context) => {
  const { connect, ask } = await serving(context, 10_200);
  const sockets = [];
  while (sockets.length < 10_000) {
    const batch = Array.from({ length: 250 }, connect);
    await Promise.all(batch.map(ask));
    sockets.push(...batch);
  }
  assert.deepEqual(new Set(await Promise.all(sockets.map(ask))), new Set([10_000]));
});

test('a simulated server holds 10,000 connections', async () => {
  const code = `${echoServer}
    async function start(port) {
      const sockets = Array.from({ length: 10_000 }, () => net.connect(port));
      const ask = (socket) => (socket.write('?'), once(socket, 'data'));
      await Promise.all(sockets.map(ask));
      console.log(new Set((await Promise.all(sockets.map(ask))).map(Number)));
      process.exit();
    }`;
  assert.deepEqual(
    await glassloop(['run', '--simulate', '-e', code]),
    printing('Set(1) { 10000 }\n'),
  );
});

test('a server with no descriptors left turns newcomers away, and keeps the rest', async (context) => {
  const { connect, ask } = await serving(context, 40);
  const kept = [];
  for (let socket = connect(); await ask(socket); socket = connect()) kept.push(socket);
  assert.ok(kept.length > 10 && kept.length < 40, `it took ${kept.length}`);
  kept.pop().resetAndDestroy();
  for (const socket of kept) assert.ok(await ask(socket));
  assert.ok(await ask(connect()), 'there is room again');
});

test('a client with no descriptors left gets the error that it gets on Node', async () => {
  const code = `${echoServer}
    async function start(port) {
      const first = net.connect(port, '127.0.0.1');
      first.write('?');
      await once(first, 'data');
      try {
        for (;;) require('fs').openSync('/');
      } catch {}
      const [{ code, syscall }] = await once(net.connect(port, '127.0.0.1'), 'error');
      first.write('?');
      console.log(code, syscall, String(await once(first, 'data')));
      process.exit();
    }`;
  const limited = (...words) =>
    execute('sh', ['-c', 'ulimit -n 64 && exec "$@"', 'sh', ...words], {});
  assert.deepEqual(
    await limited(program, 'run', '-e', code),
    await limited(process.execPath, '-e', code),
  );
});

for (const [world, options] of Object.entries(worlds)) {
  test(`${world}: a worker's server answers the main thread`, async () => {
    const code = `
      const worker = new (require('worker_threads').Worker)(\`
        const server = require('http').createServer((request, response) => response.end('from the worker'));
        server.listen(0, '127.0.0.1', () => require('worker_threads').parentPort.postMessage(server.address().port));
      \`, { eval: true });
      worker.on('message', async (port) => {
        console.log(await (await fetch('http://127.0.0.1:' + port)).text());
        await worker.terminate();
        net.connect(port, '127.0.0.1').on('error', (error) => console.log(error.code));
      });`;
    assert.deepEqual(await run(code, ...options), printing('from the worker\nECONNREFUSED\n'));
  });

  test(`${world}: a local socket has a file while it listens`, async () => {
    const folder = folderOf({});
    const file = JSON.stringify(path.join(folder, 'é.sock'));
    const code = `
      const exists = () => require('fs').existsSync(${file});
      const server = net.createServer((socket) => socket.end('hi')).listen(${file}, async () => {
        const [second] = await once(net.createServer().listen(${file}), 'error');
        console.log(exists(), second.code, String(await once(net.connect(${file}), 'data')));
        server.close();
        console.log(exists(), (await once(net.connect(${file}), 'error'))[0].code);
      });`;
    assert.deepEqual(await run(code, ...options), printing('true EADDRINUSE hi\nfalse ENOENT\n'));
    assert.deepEqual(fs.readdirSync(folder), []);
  });
}

test('a simulated run cannot reach a real server, and has the same ports each time', async (context) => {
  const real = net.createServer(() => assert.fail('it connected')).listen(0, '127.0.0.1');
  context.after(() => real.close());
  await once(real, 'listening');
  const code = `
    net.connect(${real.address().port}, '127.0.0.1').on('error', (error) => {
      const server = net.createServer().listen(0, () => console.log(error.code, server.address().port));
      server.unref();
    });`;
  assert.deepEqual(await run(code, '--simulate'), printing('ECONNREFUSED 40001\n'));
  // To the system's resolver this name is 127.0.0.1.
  const { stderr } = await run(`net.connect(${real.address().port}, '127.1')`, '--simulate');
  assert.match(stderr, /ENOTFOUND 127.1. A simulated run has no network but its own loopback/);
});

test('a simulated server times a slow request out, after hours of rest', async () => {
  const code = `
    const server = http.createServer().listen(0);
    setTimeout(() => {
      const start = Date.now();
      net.connect(server.address().port).on('data', (reply) => {
        console.log(String(reply).split('\\r')[0], Math.round((Date.now() - start) / 1000));
        server.close();
      }).write('GET /');
    }, 7_210_000);`;
  assert.deepEqual(await run(code, '--simulate'), printing('HTTP/1.1 408 Request Timeout 80\n'));
});

const twoClients = `
  const server = net.createServer((socket) => {
    socket.on('data', (chunk) => console.log(String(chunk)[0], chunk.length));
  }).listen(0, async () => {
    const clients = [0, 1].map(() => net.connect(server.address().port, '127.0.0.1'));
    await new Promise((resolve) => setTimeout(resolve, 100));
    clients[0].end('a'.repeat(2000));
    clients[1].end('b');
    setTimeout(() => { console.log('timer'); server.close(); }, 10);
  });`;

for (const [departure, lines] of Object.entries({
  'seed=0': 'a 2000,b 1,timer',
  'delivery.5=1': 'b 1,timer,a 2000',
  'delivery.5=2': 'b 1,a 2000,timer',
  'lateness=5,delivery.5=1': 'b 1,a 2000,timer',
  'split.1=1': 'a 1448,b 1,a 552,timer',
  'ready-order.3=1': 'b 1,a 2000,timer',
})) {
  test(`the schedule ${departure}`, async () => {
    const expected = printing(`${lines.replaceAll(',', '\n')}\n`);
    assert.deepEqual(await run(twoClients, '--schedule', `v1,${departure}`), expected);
  });
}

test('socket work is told with its line and its queue', async () => {
  const trace = await explainCode(`${prelude}
    const server = http.createServer((request, response) => response.end());
    server.listen(0);
    http.get({ port: server.address().port, agent: false }, (response) => response.resume());
    net.connect(server.address().port, '127.0.0.1');`);
  const told = trace.steps.map((step) => step.text).join('\n');
  for (const label of [
    'lookup of localhost from line 4',
    'incoming connection callback from line 3',
    'connect callback from line 5',
    'HTTP request callback from line 3',
    'HTTP response callback from line 4',
  ])
    assert.ok(told.includes(label), label);
  const queueOf = (role) => trace.jobs.find((job) => job.role === role).queue;
  const roles = ['connect callback', 'socket shutdown callback', 'socket close callback'];
  assert.deepEqual(roles.map(queueOf), ['poll', 'pending', 'close']);
});

test('what keeps a script from ending is named', async () => {
  const { findings } = await explainCode(`${prelude}
    const server = http.createServer().listen(0);
    net.connect(server.address().port, '127.0.0.1').write('GET / HTTP/1.1\\r\\nHost: x\\r\\n\\r\\n');`);
  assert.deepEqual(
    findings.map(({ kind, message }) => [kind, /by 1 (.*)\./.exec(message)[1]]),
    [
      ['never-exits', 'listening server from line 2'],
      ['never-exits', 'open socket from line 3'],
    ],
  );
});
