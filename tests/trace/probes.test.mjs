import assert from 'node:assert/strict';
import { test } from 'node:test';
import { explain, explainCode } from '../support/explain.mjs';
import { folderOf, glassloop } from '../support/glassloop.mjs';

const unchanged = {
  'the last match, with patched built-ins': `/(a)/.test('a'); const { slice } = String.prototype; String.prototype.slice = null;
    const text = [new Error().stack, eval('new Error().stack'), \`\${() => 1}\`]; String.prototype.slice = slice; console.log(RegExp.$1, ...text);`,
  'sloppy names and `with`': `var package = 1; class A { m() { return 2; } } function f() { return package; }
    with (new Proxy({}, { has: (_, name) => void console.log(name) })) { f(); }`,
  'function text': `function f(a = () => 1) { 'a directive'; if (a) return; else for (;;); }
    class C { static { 1; } x = () => ({}); get y() { return 1 } }
    console.log(f.toString(), \`\${C}\`, String((x) => (y) => x + y), Function.prototype.toString.toString());
    try { structuredClone(() => 1); } catch (error) { console.log(error.message); }`,
  names: `const a = () => () => {}; const o = { m() {}, p: function () {} };
    console.log(a.name, a().name, o.m.name, o.p.name, Object.getOwnPropertyNames(globalThis).length);`,
  'error positions': `const 挨拶 = '🦊'; [1].forEach((x) => { if (x) console.log(new Error(挨拶).stack); });
    Error.prepareStackTrace = (_, [site]) => [site.getLineNumber(), site.getColumnNumber(), \`\${site}\`]; console.log(new Error().stack);
    delete Error.prepareStackTrace; setTimeout(() => 挨拶.x.y);`,
  'missing semicolons and labels': `let n = 0
    outer: for (const i of [1, 2]) for (;;) if (n++) continue outer
    else break
    do n++; while (n < 5) console.log(n)
    switch (n) { case 4: let early = 1; case 5: console.log(typeof later); default: }
    var later = function () { 'use strict'
      return typeof this }
    console.log(later(), eval('n'))`,
  'getters, proxies and patched built-ins': `let calls = 0; const count = () => ++calls;
    const watched = [new Proxy({}, new Proxy({}, { get: count })), { get x() { count(); }, toString: count, toJSON: count }];
    watched.push(Object.create(watched[0]), Object.defineProperty([], 0, { get: count }), new Map([[1, 2]]));
    const saved = [Map.prototype.entries, JSON.stringify]; Map.prototype.entries = JSON.stringify = count;
    var x = 1; with (watched[1]) { 0; }
    [Map.prototype.entries, JSON.stringify] = saved; console.log(calls);`,
  'the clock':
    'for (let i = 0; i < 500; i++) Date.now(); setTimeout(() => console.log(performance.now(), Math.random()), 3);',
  'variables before they are ready':
    'early(); let late = 1; function early() { console.log(1); return () => late; }',
};

for (const [name, code] of Object.entries(unchanged)) {
  for (const host of ['node', 'browser']) {
    test(`probes do not change ${name} (${host})`, async () => {
      const trace = await explainCode(code, '--host', host);
      const { stdout, stderr } = await glassloop(['run', '--simulate', '--host', host, '-e', code]);
      assert.ok(stdout.length > 0 && trace.steps.some(({ type }) => type === 'statement'));
      assert.deepEqual(
        [trace.console, trace.stderr, trace.notes],
        [stdout.split('\n').slice(0, -1), stderr.split('\n').slice(0, -1), []],
      );
    });
  }
}

test('steps go statement by statement, with the stack and the variables', async () => {
  const trace = await explainCode(
    'function twice(n) {\n  return n * 2;\n}\nconst 挨拶 = "🦊"; let x = twice(4);\nx++;',
  );
  const steps = trace.steps.filter(({ variables }) => variables);
  const where = ({ type, line, column, stack }) =>
    `${type} ${line}:${column} ${stack.map((frame) => frame.function || '-')}`;
  assert.deepEqual(steps.map(where), [
    'statement 4:1 -',
    'statement 4:18 -',
    'call 1:1 twice,-',
    'statement 2:3 twice,-',
    'statement 5:1 -',
  ]);
  assert.deepEqual(steps[3].variables, { n: '4' });
  assert.deepEqual(steps[4].variables, { twice: { ref: 1 }, 挨拶: '"🦊"', x: '8' });
});

test('the heap shows each object when it changes, promises included', async () => {
  const trace = await explainCode(
    'const { promise, resolve } = Promise.withResolvers();\nconst list = [promise];\nresolve(5);\nlist.push(list);\n0;',
  );
  const views = (type) =>
    trace.steps
      .flatMap(({ heap = {} }) => Object.values(heap))
      .filter((view) => view.type === type);
  assert.deepEqual(views('Promise'), [
    { type: 'Promise', state: 'pending' },
    { type: 'Promise', state: 'fulfilled', value: '5' },
  ]);
  assert.deepEqual(
    views('Array').map(({ size }) => size),
    [1, 2],
  );
});

test('a trace does not leak the environment', async () => {
  const code =
    'const { env } = process, all = process, key = env.KEY, copy = { ...env }, timer = setTimeout(() => {});\n0;';
  const { stdout } = await glassloop(['explain', '--format', 'json', '-e', code], {
    env: { KEY: 'correct-horse-battery' },
  });
  assert.match(stdout, /"opaque":true/);
  assert.doesNotMatch(stdout, /correct-horse/);
});

test('a package is one frame, and has no steps', async () => {
  const cwd = folderOf({
    'main.js': 'require("pkg")(() => {\n  console.log();\n});',
    'node_modules/pkg/index.js':
      'const inner = (f) => f();\nmodule.exports = (f) => { inner(f); };',
  });
  const { steps, files } = await explain(['main.js'], { cwd });
  assert.equal(files.length, 1);
  assert.deepEqual(
    steps.find(({ line }) => line === 2).stack.map((frame) => frame.function),
    ['', 'node_modules/pkg', ''],
  );
});

test('a file that cannot be probed runs with coarser steps, and a note', async () => {
  const cwd = folderOf({
    'big.js': `setTimeout(() => console.log('ran'));\n//${' '.repeat(2 ** 20)}`,
  });
  const trace = await explain(['big.js'], { cwd });
  assert.match(trace.notes[0], /big\.js is shown job by job/);
  assert.deepEqual(
    trace.steps.map(({ what }) => what),
    ['starts', 'sets a 1 ms timer', 'falls due', 'runs', 'prints "ran"'],
  );
});

test('a folded loop is counted exactly, and steps resume after it', async () => {
  const { steps } = await explainCode(
    'let sum = 0;\nfor (let i = 0; i < 1e6; i++)\n  sum += i;\nsum++;',
  );
  assert.equal(
    steps.filter(({ type, line }) => type === 'statement' && line === 3).length +
      steps.find(({ type }) => type === 'fold').repeats,
    1e6,
  );
  assert.equal(steps.at(-1).variables.sum, '499999500000');
});
