import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { folderOf, glassloop, root } from '../support/glassloop.mjs';

const simulate = async (code, ...options) =>
  (await glassloop(['run', '--simulate', ...options, '-e', code])).stdout;

for (const host of ['node', 'browser']) {
  test(`${host}: a timer waits for a script that spins for a second`, async () => {
    const firedAt = async (...options) => {
      const { stdout } = await glassloop([
        'run',
        '--host',
        host,
        ...options,
        path.join(root, 'examples/late-timer.js'),
      ]);
      return Number(/fired at (\d+)/.exec(stdout)[1]);
    };
    assert.equal(await firedAt('--simulate'), 1000);
    assert.ok((await firedAt()) >= 1000);
  });

  test(`${host}: an hour of timers passes on the virtual clock`, async () => {
    const code = `const start = Date.now(); let left = 3600;
      const id = setInterval(() => { if (--left === 0) { clearInterval(id); console.log(Date.now() - start); } }, 1000);`;
    assert.equal(await simulate(code, '--host', host), '3600000\n');
  });

  test(`${host}: a chain of tasks lets virtual time pass`, async () => {
    const code = `const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => port2.postMessage(0); port2.postMessage(0);
      setTimeout(() => { port1.close(); console.log('fired'); }, 5);`;
    assert.equal(await simulate(code, '--host', host), 'fired\n');
  });
}

test('every clock is the one clock', async () => {
  const node = `setTimeout(() => console.log(Date.now() - performance.timeOrigin, Math.floor(performance.now()),
    process.hrtime()[0], Number(process.hrtime.bigint() / 1000000n), Math.floor(process.uptime())), 5000)`;
  assert.equal(await simulate(node), '5000 5000 5 5000 5\n');
  const browser = `setTimeout(() => requestAnimationFrame((time) => console.log(time, Date.now() - performance.timeOrigin,
    Math.floor(new Event('').timeStamp))), 5000)`;
  assert.equal(await simulate(browser, '--host', 'browser'), '5000 5000 5000\n');
});

test('Atomics time out on the virtual clock', async () => {
  const code = `const cell = new Int32Array(new SharedArrayBuffer(4));
    const report = (result) => console.log(result, Math.floor(performance.now() / 1000));
    report(Atomics.wait(cell, 0, 0, 500e3));
    Atomics.waitAsync(cell, 0, 0, 100e3).value.then(report); setTimeout(() => {}, 200e3);`;
  assert.equal(await simulate(code), 'timed-out 500\ntimed-out 600\n');
});

test('a simulated run repeats byte for byte, and a seed changes its chance', async () => {
  const code = `let left = 50; (function step() {
    console.log(Math.random(), performance.now(), new Date(), process.pid, process.memoryUsage(), process.cpuUsage());
    if (--left) setTimeout(step, Math.random() * 20); })()`;
  const [first, second, seeded] = await Promise.all([
    simulate(code),
    simulate(code),
    simulate(code, '--seed', '1'),
  ]);
  assert.equal(first, second);
  assert.notEqual(first, seeded);
});

test('heavy work costs virtual time, and its schedule repeats it', async () => {
  const file = path.join(folderOf({}), 'run.schedule');
  const code =
    'let sum = 0; for (let i = 0; i < 1e9; i++) sum ^= i; console.log(performance.now(), Math.random())';
  const first = await simulate(code, '--seed', '5', '--save-schedule', file);
  assert.ok(Number.parseFloat(first) > 50);
  assert.equal(await simulate(code, '--schedule', file), first);
  assert.equal(await simulate(code, '--schedule', fs.readFileSync(file, 'utf8')), first);
});

test('a schedule takes the other side of a race, or says that it does not fit', async () => {
  const code = 'setTimeout(console.log, 0, "timeout"); setImmediate(console.log, "immediate")';
  assert.equal(await simulate(code), 'immediate\ntimeout\n');
  assert.equal(await simulate(code, '--schedule', 'v1,clock-tick.2=1'), 'timeout\nimmediate\n');
  const { status, stderr } = await glassloop([
    'run',
    '--schedule',
    'v1,clock-tick.99=1',
    '-e',
    code,
  ]);
  assert.equal(status, 2);
  assert.match(stderr, /does not fit.*clock-tick\.99=1/);
});
