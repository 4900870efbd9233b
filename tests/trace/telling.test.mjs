import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { explainCode } from '../support/explain.mjs';
import { execute, glassloop, program, root } from '../support/glassloop.mjs';

const order = path.join(root, 'examples/order.js');
const tell = async (...words) => (await glassloop(['explain', ...words])).stdout;

/** The event log, as "kind what". */
const log = (text) =>
  Array.from(
    text.matchAll(/^ +\d+ +[\d,.]+ \w+ {2}(\S+) +(.*?)(?: {2}|$)/gm),
    ([, kind, what]) => `${kind} ${what}`,
  );

test('A, D, C, B reads as eight steps that end with a frame', async () => {
  const text = await tell('--host', 'browser', order);
  assert.deepEqual(log(text), [
    'script starts',
    'script prints "A"',
    'script sets a 0 ms timer',
    'script queues a microtask',
    'script prints "D"',
    'microtask prints "C"',
    'timer prints "B"',
    'frame draws the page',
  ]);
  assert.match(text, /No findings.*microtasks run before any\s+task.*It printed: A, D, C, B\n$/s);
});

test('repetition is folded, and --statements gives what the short form leaves out', async () => {
  const code = 'let unused = 1;\nfor (let i = 0; i < 10000; i++) console.log(i);';
  const short = await tell('-e', code);
  assert.match(short, /Line 2 repeats 9,998 more times/);
  assert.doesNotMatch(short, /unused/);
  assert.match(await tell('--statements', '-e', code), /Line 1 runs: let unused = 1;/);
});

test('--why follows the causes of a line and nothing else', async () => {
  const code =
    'setImmediate(() => {});\nsetTimeout(async () => {\n  await 0;\n  console.log("done");\n}, 50);';
  assert.deepEqual(log(await tell('--why', 'done', '-e', code)), [
    'script starts',
    'script sets a 50 ms timer',
    'timer runs',
    'timer queues a microtask',
    'microtask resumes after await',
    'microtask prints "done"',
  ]);
  const many = 'for (let i = 0; i < 300; i++) setTimeout(() => console.log("v" + i), i + 1);';
  assert.match(await tell('--why', 'v250', '-e', many), /251 ms timer.*prints "v250"/s);
  const missing = await glassloop(['explain', '--why', 'absent', '-e', code]);
  assert.deepEqual(
    [missing.status, missing.stderr],
    [1, 'glassloop: the script printed no line that contains "absent"\n'],
  );
});

test('an order that is only the likeliest says so, and a certain one does not', async () => {
  const isHedged = async (code, ...options) =>
    (await explainCode(code, ...options)).steps.some(({ text }) =>
      text.includes('only the likeliest'),
    );
  const race = 'setTimeout(() => {});\nsetImmediate(() => {});';
  assert.equal(await isHedged(race), true);
  assert.equal(await isHedged('setTimeout(() => {}, 10);\nsetTimeout(() => {}, 11);'), false);
  assert.equal(await isHedged(`setTimeout(() => { ${race} }, 5);`), false);
  assert.equal(await isHedged('setTimeout(() => {}, 50);\nsetImmediate(() => {});'), false);
  assert.equal(
    await isHedged('requestAnimationFrame(() => {});\nsetTimeout(() => {});', '--host', 'browser'),
    true,
  );
  assert.equal(
    await isHedged(
      'requestAnimationFrame(() => {});\nsetTimeout(() => {}, 500);',
      '--host',
      'browser',
    ),
    false,
  );
});

test('a script that needs a browser is run again as one, unless a host was named', async () => {
  const code = 'requestAnimationFrame(() => console.log("frame"))';
  const trace = await explainCode(code);
  assert.deepEqual([trace.host, trace.console], ['browser', ['frame']]);
  assert.match(trace.notes[0], /run again with --host browser/);
  assert.equal((await explainCode(code, '--host', 'node')).end.status, 1);
});

test('there is colour on a terminal, but none in a pipe, under NO_COLOR, or from the script', async () => {
  const onTerminal = async (env) =>
    (
      await execute('script', ['-qec', '"$PROGRAM" explain "$FILE"', '/dev/null'], {
        env: { PATH: process.env.PATH, PROGRAM: program, FILE: order, ...env },
      })
    ).stdout;
  assert.ok((await onTerminal({})).includes('\x1b['));
  assert.ok(!(await onTerminal({ NO_COLOR: '1' })).includes('\x1b'));
  assert.ok(!(await tell('-e', 'console.log("\\x1b[2J")')).includes('\x1b'));
});

test('the Perfetto export has a slice for each job and an arrow from its cause', async () => {
  const { traceEvents } = JSON.parse(await tell('--format', 'perfetto', order));
  const slices = traceEvents.filter(({ ph }) => ph === 'X');
  const sliceAt = ({ ts }) =>
    slices.findLast((slice) => slice.ts <= ts && ts < slice.ts + slice.dur).cat;
  const ends = (phase) => traceEvents.filter(({ ph }) => ph === phase).map(sliceAt);
  assert.deepEqual(ends('s'), ['script', 'script']);
  assert.deepEqual(ends('f').sort(), ['microtask', 'timeout']);
});

test('a MutationObserver has a microtask that is named for it', async () => {
  const { jobs } = await explainCode(
    'new MutationObserver(() => {}).observe(document.body, { attributes: true });\ndocument.body.id = "a";',
    '--host',
    'browser',
  );
  assert.equal(
    jobs.find(({ role }) => role === 'mutation').label,
    'tells mutation observers of the changes since line 2',
  );
});
