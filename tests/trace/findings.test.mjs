import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { explainCode } from '../support/explain.mjs';
import { glassloop } from '../support/glassloop.mjs';

const spin =
  'function spin(ms) { for (const end = performance.now() + ms; performance.now() < end; ); }\n';

// A host, the script from line 2 on, and its findings as "kind:line", each with what it must say.
const cases = [
  [
    'node',
    'for (let i = 0; i < 10000; i++) Promise.resolve().then(() => {});\nspin(150);',
    { 'long-task:1': /spinning/ },
  ],
  [
    'node',
    '(async () => { for (;;) await require("timers/promises").setTimeout(9, 0, { ref: false }); })();',
    {},
  ],
  ['node', 'setTimeout(() => spin(200), 5);', { 'long-task:1': /200 ms, spinning on the clock/ }],
  [
    'node',
    'let x = 0;\nfor (let i = 0; i < 6e8; i++) x ^= i;',
    { 'long-task:3': /computing on line 3/ },
  ],
  [
    'node',
    'setTimeout(() => {}, 100);\nspin(1000);',
    {
      'long-task:1': /1,000 ms/,
      'late-timer:2': /asked for 100 ms and fired after 1,000 ms.*long task on line 1/,
    },
  ],
  [
    'node',
    'for (let i = 0; i < 20; i++) setTimeout(spin, 5, 30);',
    { 'late-timer:2': /backlog of \d+ shorter tasks/ },
  ],
  [
    'browser',
    'setTimeout(() => spin(200));',
    { 'long-task:1': /200 ms/, 'dropped-frames:1': /about 12 frames/ },
  ],
  [
    'node',
    'setImmediate(() => {});\n(async () => { while (performance.now() < 90) await 0; })();',
    { 'starvation:3': /microtasks/ },
  ],
  ['node', 'Promise.reject(new Error("lost"));', { 'unhandled-rejection:2': /Error: lost/ }],
  ['browser', '\nPromise.reject("lost");', { 'unhandled-rejection:3': /"lost"/ }],
  [
    'node',
    'async function load() {\n  await new Promise(() => {});\n}\nload();',
    { 'stuck-await:3': /`load`/ },
  ],
  ['node', 'await new Promise(() => {});', { 'stuck-await:2': /still waited/ }],
  [
    'node',
    '\nnew MessageChannel().port1.on("message", () => {});',
    { 'never-exits:3': /1 listening port/ },
  ],
  [
    'node',
    'let left = 30;\n(function chunk() { spin(40); if (--left) setTimeout(chunk); })();\nsetTimeout(() => {}, 100);',
    {},
  ],
  [
    'browser',
    'let left = 30;\n(function chunk() { spin(40); if (--left) setTimeout(chunk); })();\nsetTimeout(() => {}, 100);',
    {},
  ],
  [
    'browser',
    'let left = 6000;\n(function next() { if (--left) queueMicrotask(next); })();\nsetTimeout(() => {});',
    {},
  ],
  [
    'node',
    'setInterval(() => {}, 10).unref();\nPromise.reject(1).catch(() => {});\n(async () => { await 0; })();',
    {},
  ],
];

const endless = [
  [
    'node',
    'setTimeout(() => {}, 10);\n(function again() { console.log(); Promise.resolve().then(again); })();',
    { 'starvation:3': /microtasks/ },
  ],
  [
    'node',
    '(function again() { for (let i = 0; i < 1e5; i++); queueMicrotask(again); })();',
    { 'starvation:2': /microtasks/ },
  ],
  ['node', '\nwhile (true);', { 'long-task:3': /still running/ }],
  [
    'node',
    'setTimeout(() => {});\n(function again() { Promise.resolve().then(again); })();',
    { 'starvation:3': /microtasks.*1 waiting job never ran/ },
  ],
  [
    'node',
    '(function again() { process.nextTick(again); })();',
    { 'starvation:2': /nextTick callbacks/ },
  ],
  [
    'browser',
    '(function again() { queueMicrotask(again); })();',
    { 'starvation:2': /tasks and frames/, 'dropped-frames:2': /over/ },
  ],
  ['node', 'setInterval(() => {}, 1000);', { 'never-exits:2': /1 interval from line 2/ }],
  ['node', '(function again() { setTimeout(again); })();', { 'never-exits:2': /1 timeout/ }],
  ['browser', '(function again() { setTimeout(again); })();', {}],
  ['browser', '(function again() { requestAnimationFrame(again); })();', {}],
];

function check(trace, expected) {
  assert.deepEqual(
    trace.findings.map(({ kind, line }) => `${kind}:${line}`),
    Object.keys(expected),
  );
  for (const { kind, line, message, fix } of trace.findings) {
    assert.match(message, expected[`${kind}:${line}`]);
    assert.ok(fix.length > 0);
  }
}

describe('findings', { concurrency: 2 }, () => {
  for (const [host, code, expected] of cases) {
    test(`${host}: ${JSON.stringify(code)}`, async () =>
      check(await explainCode(spin + code, '--host', host, '--timeout', '60s'), expected));
  }
  for (const [host, code, expected] of endless) {
    test(`${host}, endless: ${JSON.stringify(code)}`, async () => {
      const trace = await explainCode(spin + code, '--host', host);
      check(trace, expected);
      assert.match(trace.end.message, /--timeout/);
      assert.ok(trace.steps.length < 2000 && trace.steps.some(({ type }) => type === 'fold'));
    });
  }
});

test('--fail-on gives status 1 for the kinds that it names', async () => {
  const status = async (kinds) =>
    (await glassloop(['explain', '--fail-on', kinds, '-e', `${spin}spin(100)`])).status;
  assert.deepEqual(
    await Promise.all(['starvation,long-task', 'any', 'late-timer', 'typo'].map(status)),
    [1, 1, 0, 2],
  );
});
