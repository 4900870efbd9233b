// The command as a developer meets it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { explore, outputs } from '../support/explore.mjs';
import { execute, folderOf, glassloop, program } from '../support/glassloop.mjs';

const race = `const order = [];
  const check = (done) => (name) => () => order.push(name) === 2 && done(order.join(''));`;
const start = `require('fs').stat('.', finish('a')); require('fs').access('.', finish('b'))`;
const cwd = folderOf({
  'a race.cjs': `setTimeout(() => console.log('timer'), 5);\nsetImmediate(() => console.log('immediate'));`,
  'stats.cjs': `for (let n = 0; n < +process.argv[2]; n++) require('fs').stat('.', () => console.log(n))`,
  'node.cjs': `${race} require('node:test')('keeps order', (t, end) => {
    const finish = check((got) => end(got === 'ab' ? undefined : new Error('swapped'))); ${start} })`,
  'mocha.cjs': `${race} describe('store', () => it('keeps order', (end) => {
    const finish = check((got) => setTimeout(end, 36, got === 'ab' ? undefined : new Error('swapped'))); ${start} }))`,
  'tape.cjs': `${race} console.log('TAP version 13\\n# keeps order');
    const finish = check((got) => { process.exitCode = +(got !== 'ab'); console.log(got === 'ab' ? 'ok 1' : 'not ok 1 swapped') }); ${start}`,
});
const run = (...words) => glassloop(['explore', ...words], { cwd });

describe('explore', { concurrency: 2 }, () => {
  test('tells a race in words, and its commands replay it', async () => {
    const { stdout, status } = await run('a race.cjs');
    assert.equal(status, 0);
    assert.match(stdout, /^2 outcomes in \d+ runs, and none fails\./);
    assert.match(
      stdout,
      /When: +the 5 ms timer on line 1 runs before the immediate on line 2, because/,
    );
    assert.match(stdout, /at line 1:\n +- immediate\n +- timer\n +\+ timer\n +\+ immediate\n/);
    assert.match(stdout, /The search was exhaustive, with nothing over 20 ms late/);
    const [replay, explain] = stdout.match(/\S+ (run|explain|view) --schedule .*/g);
    assert.equal((await execute('sh', ['-c', replay], { cwd })).stdout, 'timer\nimmediate\n');
    const told = await execute('sh', ['-c', explain], { cwd });
    assert.match(told.stdout, /In this schedule the 5 ms timer on line 1 runs before/);
  });

  test('says when a failure is no race', async () => {
    const { stdout, status } = await run('-e', 'setTimeout(() => null.x); setImmediate(() => {})');
    assert.equal(status, 1);
    assert.match(stdout, /^This is no race.*Why: +TypeError: Cannot read properties of null/s);
  });

  test('keeps very many outcomes short', async () => {
    const { stdout } = await run('--runs', '60', 'stats.cjs', '8');
    assert.match(
      stdout,
      /There are \d+ more outcomes.*not exhaustive: it stopped at its number of runs/s,
    );
    assert.ok(stdout.split('\n').length < 120);
  });

  const mocha = path.join(import.meta.dirname, '../packages/node_modules/mocha/bin/mocha.js');
  for (const words of [
    ['node.cjs'],
    ['--test-reporter', 'tap', 'node.cjs'],
    [mocha, 'mocha.cjs'],
    ['tape.cjs'],
  ]) {
    test(`names the failing test, whatever the durations: ${words.slice(-3).map((word) => path.basename(word))}`, async () => {
      const { outcomes } = await explore(['--runs', '20', '--timeout', '20s', ...words], { cwd });
      assert.deepEqual(
        outcomes.map(({ fails }) => fails),
        [true, false],
      );
      assert.match(outcomes[0].cause, /^the test "(store )?keeps order" fails: .*swapped/);
    });
  }

  test('shards merge into the whole search', async () => {
    const script = ['-e', 'for (const n of [4, 5]) setTimeout(setImmediate, n, console.log, n)'];
    const whole = await explore(script, { cwd });
    const files = ['1.json', '2.json', '3.json'];
    for (const file of files)
      await run('--format', 'json', '-o', file, '--shard', `${file[0]}/3`, ...script);
    const merged = await explore(['--merge', ...files], { cwd });
    assert.deepEqual(
      [outputs(merged), merged.exhaustive, merged.runs],
      [outputs(whole), true, whole.runs + 2],
    );
    assert.equal((await explore(['--merge', '1.json', '3.json'], { cwd })).exhaustive, false);
    assert.match((await run('--merge', '1.json', '1.json')).stderr, /shard 1\/3 is there twice/);
  });

  test('Ctrl-C prints what was found', async () => {
    const child = spawn(program, ['explore', '--time', '1h', 'stats.cjs', '9'], { cwd });
    const children = `/proc/${child.pid}/task/${child.pid}/children`;
    while ((await execute('cat', [children])).stdout === '');
    child.kill('SIGINT');
    const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]);
    assert.match(stdout, /not exhaustive: it was interrupted/);
    assert.equal(status, 0);
  });

  for (const [words, message] of [
    [['--schedule', 'v1,pool-effect.9=1', 'a race.cjs'], /never reached pool-effect\.9=1/],
    [['--shard', '3/2', 'a race.cjs'], /--shard takes K\/N/],
    [['--lateness', 'soon', 'a race.cjs'], /--lateness takes/],
    [['--time', '5', 'a race.cjs'], /--time takes/],
    [['--runs', '0', 'a race.cjs'], /--runs/],
    [['--merge', 'a race.cjs'], /not what `explore --format json` writes/],
  ]) {
    test(`refuses ${words.join(' ')}`, async () => {
      const { stdout, stderr, status } = await run(...words);
      assert.match(stderr, message);
      assert.deepEqual([stdout, status], ['', 2]);
    });
  }
});
