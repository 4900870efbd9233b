// What only Glassloop does with workers. The recorded cases cover what the real hosts do.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { explain } from '../support/explain.mjs';
import { folderOf, glassloop, program } from '../support/glassloop.mjs';

const inWorker = (code) =>
  `new (require('node:worker_threads').Worker)(${JSON.stringify(code)}, { eval: true })`;

const cwd = folderOf({
  'page.js': `const worker = new Worker('busy.js');
    const beat = setInterval(() => console.log('beat', Math.round(performance.now())), 100);
    worker.onmessage = () => { console.log('done'); clearInterval(beat); };
    worker.postMessage(250);`,
  'busy.js': `onmessage = ({ data }) => {
    console.log('working');
    for (const end = Date.now() + data; Date.now() < end;);
    postMessage(0);
  };`,
  'locks.js': `const cells = new Int32Array(new SharedArrayBuffer(8));
    for (const own of [0, 1]) new Worker('locker.js').postMessage({ cells, own });`,
  'locker.js': `onmessage = ({ data: { cells, own } }) => {
    Atomics.wait(cells, own, 0);
    Atomics.notify(cells, 1 - own);
  };`,
  'race.cjs': `const { Worker, isMainThread, workerData } = require('node:worker_threads');
    if (isMainThread) {
      for (const name of ['a', 'b']) new Worker(__filename, { workerData: name });
    } else {
      console.log(workerData, Math.random(), performance.now());
    }`,
  'heavy.cjs': `const { Worker, isMainThread } = require('node:worker_threads');
    if (isMainThread) new Worker(__filename).on('exit', () => console.log(performance.now()));
    else for (let i = 0, x = 0; i < 4e7; i++) x = (x * 31 + i) % 1e9;`,
});
const inPage = (...words) => glassloop(['run', '--host', 'browser', ...words], { cwd });

test('work in a worker overlaps the page in virtual time', async () => {
  const { stdout } = await inPage('--simulate', 'page.js');
  assert.equal(stdout, 'working\nbeat 100\nbeat 200\ndone\n');
});

test('a trace has a lane for the worker, and links messages both ways', async () => {
  const file = path.join(cwd, 'page.trace');
  const trace = await explain(['--host', 'browser', 'page.js'], { cwd });
  await inPage('--trace', file, 'page.js');
  await glassloop(['explain', '--format', 'json', '-o', `${file}.json`, file]);
  for (const told of [trace, await explain([file]), await explain([`${file}.json`])]) {
    const [worker] = told.workers;
    const asked = worker.jobs.find((job) => job.sender);
    const answered = told.jobs.find((job) => job.sender);
    assert.deepEqual([asked.sender.agent, told.job(asked.sender.job).kind], [0, 'script']);
    assert.deepEqual([answered.sender.agent, answered.sender.job], [1, asked.id]);
    assert.deepEqual([told.console.includes('working'), told.console.at(-1)], [true, 'done']);
    assert.deepEqual(worker.findings, []);
  }
  assert.deepEqual(trace.findings, []);
  const say = async (...words) =>
    (await glassloop(['explain', '--host', 'browser', ...words, 'page.js'], { cwd })).stdout;
  assert.match(await say(), /Worker 1 busy\.js/);
  assert.match((await say('--why', 'working')).replace(/\s+/g, ' '), /message from the page/);
  const { traceEvents } = JSON.parse(await say('--format', 'perfetto'));
  const arrows = traceEvents.filter(({ cat }) => cat === 'message').filter(({ ph }) => ph !== 'X');
  assert.deepEqual(arrows.map(({ ph, tid }) => `${ph}${tid}`).sort(), ['f1', 'f2', 's1', 's2']);
});

test('a deadlock says who waits for what', async () => {
  const blocked = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)';
  const onNode = await glassloop(['run', '--simulate', '-e', `${inWorker(blocked)};\n${blocked}`]);
  assert.match(onNode.stderr, /deadlock: the main thread waits .* cell 1 .*:2; worker 1 .* cell 2/);
  for (const clock of [[], ['--simulate']]) {
    const { stderr, status } = await inPage(...clock, 'locks.js');
    assert.match(stderr, /deadlock: worker 1 waits .*locker\.js:2; worker 2 waits .*locker\.js:2/);
    assert.equal(status, 124);
  }
  const { findings } = await explain(['--host', 'browser', 'locks.js'], { cwd });
  assert.deepEqual(
    findings.map(({ kind }) => kind),
    ['deadlock'],
  );
});

test('simulated workers repeat exactly, and a schedule can put the other first', async () => {
  const run = async (schedule) =>
    (await glassloop(['run', '--schedule', schedule, 'race.cjs'], { cwd })).stdout;
  const usual = await run('v1,seed=1');
  assert.equal(await run('v1,seed=1'), usual);
  assert.equal(new Set(usual.match(/ 0\.\d+/g)).size, 2);
  const firsts = new Set([usual[0]]);
  for (let i = 1; i <= 6; i++) firsts.add((await run(`v1,seed=1,agent.${i}=1`))[0]);
  assert.deepEqual([...firsts].sort(), ['a', 'b']);
});

test("a schedule holds the cost of a worker's heavy work", async () => {
  const first = await glassloop(['run', '--save-schedule', 'saved', 'heavy.cjs'], { cwd });
  assert.ok(Number(first.stdout) > 60, first.stdout);
  assert.deepEqual(await glassloop(['run', '--schedule', 'saved', 'heavy.cjs'], { cwd }), first);
});

for (const clock of [[], ['--simulate']]) {
  const run = (code, ...words) => glassloop(['run', ...clock, ...words, '-e', code]);
  const name = clock.length > 0 ? 'virtual' : 'real';

  test(`the limits stop a worker on the ${name} clock`, async () => {
    assert.equal((await run(inWorker('for (;;);'), '--timeout', '300ms')).status, 124);
    const greedy = inWorker('for (const all = [];;) all.push(new Array(1e4).fill(1))');
    const { stdout } = await run(
      `${greedy}.on('error', (error) => console.log(error.code))`,
      '--max-memory',
      '64M',
    );
    assert.equal(stdout, 'ERR_WORKER_OUT_OF_MEMORY\n');
  });

  test(`exit ends every worker on the ${name} clock`, async () => {
    const code = `for (let i = 0; i < 3; i++) ${inWorker('for (;;);')}.on('online', () => process.exit(5))`;
    assert.deepEqual(await run(code), { stdout: '', stderr: '', status: 5 });
  });
}

// A sanitizer holds on to freed memory, and looks for leaks itself.
const sanitized = !program.includes('/release/');

test('workers that are started, messaged and terminated leave nothing behind', async () => {
  const count = sanitized ? 40 : 1000;
  const echo = inWorker(
    "const { parentPort } = require('node:worker_threads'); parentPort.on('message', (m) => parentPort.postMessage(m))",
  );
  const { stdout, status } = await glassloop([
    'run',
    '-e',
    `(async () => { for (let i = 1; i <= ${count}; i++) {
      const worker = ${echo};
      worker.postMessage(new Uint8Array(1000));
      await new Promise((done) => worker.once('message', done));
      await worker.terminate();
      if (i % ${count / 2} === 0) console.log(process.memoryUsage.rss() / 2 ** 20);
    } })()`,
  ]);
  const [half, whole] = stdout.split('\n').map(Number);
  assert.equal(status, 0);
  assert.ok(sanitized || whole - half < 20, stdout);
});

test('without isolation a page and its workers lose SharedArrayBuffer, and nothing else', async () => {
  const facts =
    "[typeof SharedArrayBuffer, crossOriginIsolated, new URL('http://a/b').pathname].join()";
  const { stdout, stderr } = await inPage(
    '--no-isolation',
    '-e',
    `console.log(${facts});
    new Worker("data:text/javascript,postMessage(${facts})").onmessage = ({ data }) => console.log(data);`,
  );
  assert.deepEqual([stdout, stderr], ['undefined,false,/b\n'.repeat(2), '']);
});

test('a broadcast from a worker is linked to its sender', async () => {
  const post = "const channel = new BroadcastChannel('x'); channel.postMessage(1); channel.close()";
  const hear =
    "const channel = new BroadcastChannel('x'); channel.onmessage = () => channel.close()";
  const starts = { node: inWorker(post), browser: `new Worker("data:text/javascript,${post}")` };
  for (const [host, start] of Object.entries(starts)) {
    const { jobs } = await explain(['--host', host, '-e', `${hear}; ${start}`]);
    assert.deepEqual(
      jobs.filter((job) => job.sender).map((job) => job.sender.agent),
      [1],
    );
  }
});
