import assert from 'node:assert/strict';
import { test } from 'node:test';
import { glassloop } from '../support/glassloop.mjs';

const before = 'console.log("kept");\n';

function stops(options, status, cases) {
  for (const [code, message] of cases) {
    test(`${options.join(' ')} stops ${code}`, async () => {
      const result = await glassloop(['run', ...options, '-e', before + code]);
      assert.deepEqual([result.stdout, result.status], ['kept\n', status]);
      assert.match(result.stderr, message);
    });
  }
}

stops(['--timeout', '1s'], 124, [
  ['function spin() { while (true); } spin()', /--timeout.*\n.*:2\n.*\n *\^\n {4}at spin /],
  ['for (;;) try { while (true); } catch {} finally {}', /--timeout/],
  ['(function again() { queueMicrotask(again); })()', /--timeout/],
  ['(function again() { process.nextTick(again); })()', /at again|nextTick queue/],
  ['setTimeout(() => {}, 1e6)', /kept alive by 1 timeout\n/],
  ['Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)', /--timeout/],
]);

stops(['--simulate'], 124, [
  ['new MessageChannel().port1.onmessage = () => {}', /never end.*1 listening port\n/],
  ['setInterval(() => {}, 1e9)', /never end.*1 interval\n/],
]);

stops(['--max-memory', '32M'], 125, [
  ['for (const all = [];;) all.push({})', /over 32M of memory.*\n.*:2\n/],
  ['for (const all = [];;) all.push(new Uint8Array(1e6))', /over 32M of memory/],
  ['try { new ArrayBuffer(1e9); } catch { console.log("caught"); }', /over 32M of memory/],
  ['for (;;) setTimeout(() => {}, 1)', /over 32M of memory/],
  ['new Array(1e8).fill(0)', /out of memory|over 32M/],
  ['"x".repeat(2e8).split("")', /glassloop: /],
]);

test('garbage does not count against --max-memory', async () => {
  const code = 'for (let i = 0; i < 500; i++) new Uint8Array(1e6); console.log("done")';
  assert.deepEqual(await glassloop(['run', '--max-memory', '32M', '-e', code]), {
    stdout: 'done\n',
    stderr: '',
    status: 0,
  });
});
