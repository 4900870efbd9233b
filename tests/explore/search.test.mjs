// What a search varies, what it counts as an outcome, and how it is bounded.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertReplays, explore, outputs } from '../support/explore.mjs';
import { folderOf } from '../support/glassloop.mjs';

const search = (code, ...words) => explore(['--runs', '120', ...words, '-e', code]);
const inPage = (code, ...words) => search(code, '--host', 'browser', ...words);
const stats = (count) =>
  `for (let n = 0; n < ${count}; n++) require('fs').stat('.', () => console.log(String(n)))`;
const eitherOrder = (early, late) =>
  `let due; setTimeout(() => { due = true }, 1); setImmediate(() => { if (due) { ${late} } else { ${early} } })`;

describe('what is varied', { concurrency: 2 }, () => {
  test('nothing, for a script that has no rivals', async () => {
    const result = await search(
      `(async () => { for (let n = 0; n < 30; n++) { await new Promise((go) => setTimeout(go, 5)); await require('fs/promises').stat('.') } })()`,
    );
    assert.deepEqual([result.runs, result.exhaustive], [1, true]);
  });

  test('a request and an immediate come in either order, and the search ends', async () => {
    const result = await search(`${stats(1)}; setImmediate(console.log, 'i')`);
    assert.deepEqual([outputs(result), result.exhaustive], [['0 i', 'i 0'], true]);
  });

  test('the fifth request cannot overtake the four that have the threads', async () => {
    const firsts = (await search(stats(5))).outcomes.map(({ stdout }) => stdout[0]);
    assert.deepEqual([...new Set(firsts)].sort(), ['0', '1', '2', '3']);
  });

  test('--lateness bounds what a timer can overtake', async () => {
    const code = `setTimeout(console.log, 50, 'timer'); require('fs').stat('.', () => console.log('stat'))`;
    assert.deepEqual(outputs(await search(code)), ['stat timer']);
    const result = await search(code, '--lateness', '60ms');
    assert.deepEqual(outputs(result), ['stat timer', 'timer stat']);
    await assertReplays(result, result.outcomes[1]);
  });

  test('late wake-ups add up to no more than the lateness', async () => {
    const chain = (end) =>
      `setTimeout(() => setTimeout(() => setTimeout(console.log, 30, 'chain'), 30), 30); setTimeout(console.log, ${end}, 'one')`;
    for (const run of [search, inPage]) {
      assert.deepEqual(outputs(await run(chain(95))), ['chain one', 'one chain']);
      assert.deepEqual(outputs(await run(chain(125))), ['chain one']);
    }
  });

  test('an immediate from a timer always beats a timer from there', async () => {
    const code = `setTimeout(() => { setTimeout(console.log, 0, 'timer'); setImmediate(console.log, 'immediate') })`;
    assert.deepEqual(outputs(await search(code)), ['immediate timer']);
  });

  test('clicks can be late, but keep their order', async () => {
    const cwd = folderOf({
      'page.html': `<p id=a>a</p><p id=b>b</p><script>
        onclick = ({ target }) => console.log(target.id);
        onload = () => setTimeout(console.log, 60, 'timer')</script>`,
    });
    const clicks = ['--click', '#a@50', '--click', '#b@52'];
    const result = await explore(['--runs', '120', ...clicks, 'page.html'], { cwd });
    assert.deepEqual(outputs(result), ['a b timer', 'a timer b', 'timer a b']);
    for (const outcome of result.outcomes) await assertReplays(result, outcome, { cwd });
  });

  test('a worker can lose an update', async () => {
    const result = await search(
      `
      const { Worker } = require('worker_threads');
      const cell = new Int32Array(new SharedArrayBuffer(4));
      const code = "const c = require('worker_threads').workerData; Atomics.store(c, 0, Atomics.load(c, 0) + 1)";
      for (const _ of [1, 2]) new Worker(code, { eval: true, workerData: cell });
      process.on('exit', () => console.log(String(cell[0])))`,
      '--seed',
      '0',
    );
    assert.deepEqual(outputs(result), ['1', '2']);
  });
});

describe('what fails', { concurrency: 2 }, () => {
  const cases = {
    'an exit status': ['process.exitCode = 3', 'finished', /exits with status 3/],
    'a rejection': ['Promise.reject(new Error("lost"))', 'finished', /^Error: lost/],
    starvation: ['(async () => { for (;;) await 0 })()', 'starved', /^starvation/],
    'a polling loop': ['setInterval(() => {}, 50)', 'endless', /never ends/],
    'a wait for ever': [
      'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)',
      'deadlock',
      /^deadlock/,
    ],
    'a fatal error': ['"x".repeat(2e8).split("")', 'out-of-memory', /memory/],
  };
  for (const [name, [code, ending, cause]] of Object.entries(cases)) {
    test(`${name}, in one order only`, async () => {
      const timeout = ending === 'out-of-memory' ? '20s' : '1s';
      const words = ['--runs', '2', '--timeout', timeout, '-e', eitherOrder('', code)];
      const { outcomes } = await explore(words);
      assert.deepEqual(
        outcomes.map((outcome) => [outcome.ending, outcome.fails]),
        [
          [ending, true],
          ['finished', false],
        ],
      );
      assert.match(outcomes[0].cause, cause);
    });
  }

  test("a page's uncaught error, but not one that it handles", async () => {
    const code = 'setTimeout(() => { throw new TypeError("no") })';
    const [outcome] = (await inPage(code)).outcomes;
    assert.deepEqual([outcome.exit, outcome.fails], [0, true]);
    assert.equal((await inPage(`onerror = () => true; ${code}`)).first_failure_run, null);
  });

  test('not an endless animation', async () => {
    const code =
      'requestAnimationFrame(function draw() { console.log("frame"); requestAnimationFrame(draw) })';
    const { outcomes, exhaustive } = await explore(['--runs', '20', '--timeout', '1s', '-e', code]);
    assert.deepEqual(
      [outcomes.map(({ ending, fails }) => [ending, fails]), exhaustive],
      [[['endless', false]], false],
    );
  });

  test('a second outcome, with --expect-one', async () => {
    const result = await search(stats(2), '--expect-one');
    assert.deepEqual([result.first_failure_run, result.outcomes[0].stdout], [2, ['1', '0']]);
  });
});

test('each run starts from fresh state', async () => {
  const cwd = folderOf({
    'count.cjs': 'module.exports = { runs: 0 }',
    'main.cjs': `const fs = require('fs');
      const marks = [require('./count.cjs'), globalThis, Array.prototype, fs, process.env];
      console.log(marks.map((it) => it.mark).join(), fs.existsSync('left'), new Date(0).getHours(), Math.random());
      console.log(fs.readFileSync(0, 'utf8'));
      for (const it of marks) it.mark = 1;
      fs.writeFileSync('left', '');
      process.env.TZ = 'Asia/Tokyo';
      for (const _ of [1, 2, 3]) fs.stat('.', () => {});
      process.on('beforeExit', () => { queueMicrotask(() => console.log('left over')); process.exit() })`,
  });
  const options = { cwd, input: 'typed', env: { TZ: 'UTC' } };
  const result = await explore(['--runs', '60', '--jobs', '3', 'main.cjs'], options);
  assert.deepEqual(
    result.outcomes.map(({ count }) => count),
    [60],
  );
  assert.match(result.outcomes[0].stdout.join('|'), /^,,,, false 0 0\.\d+\|typed$/);
});

test('the number of jobs changes nothing', async () => {
  const [one, three] = await Promise.all(
    ['1', '3'].map((jobs) => search(stats(9), '--jobs', jobs)),
  );
  assert.ok(one.random_runs > 0 && one.outcomes.length > 10);
  assert.deepEqual(one, three);
});
