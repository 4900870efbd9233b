// The switches' changes to a source, tried on Node itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import vm from 'node:vm';
import { Listing } from '../../viewer/model/listing.ts';
import { Source } from '../../viewer/model/syntax.ts';
import { editsFor, whatIfKinds } from '../../viewer/model/what-ifs.ts';

const callbacks = [
  'x => log(x)',
  '(x) => console.log(x)',
  'async (x) => { await 0; log(x) }',
  '(x)=>({ done: log(x) })',
  '(...rest) => { log(rest[0]); }',
  '(x = 1) => {\n  if (x) return log(x); // early\n}',
  '(x) => {\n  log(x) // no semicolon\n}',
  '(x) => log(this.label === "outer" ? x : "lost this")',
  'function (x) { const again = log; again(x) }',
  'function(x) { var o = log(x), p = {} }',
  'function named(x) { log(x); }',
  'async function (名) { log(名); }',
  '(x) => { [x].forEach((y) => log(y)) }',
];

async function logged(text) {
  const [lines, queued] = [[], []];
  const queue = (kind) => (callback) => queued.push([kind, callback]);
  const log = (value) => void lines.push(value);
  const context = { log, console: { log }, call: (f) => f(7), label: 'outer' };
  vm.runInNewContext(text, {
    ...context,
    queueMicrotask: queue('microtasks'),
    setTimeout: queue('timeouts'),
  });
  const kinds = new Set();
  for (let turn = 0; turn < 4; turn++) {
    const [kind, callback] = queued.shift();
    kinds.add(kind);
    await callback();
  }
  return { lines, kinds: [...kinds].sort() };
}

test('every shape of callback queues itself, with its arguments, under either chain or both', async () => {
  for (const callback of callbacks) {
    const source = new Source('a.js', `call(${callback})`);
    for (const kinds of [['microtasks'], ['timeouts'], ['microtasks', 'timeouts']]) {
      const edits = kinds.flatMap((kind) => editsFor({ kind, file: 'a.js', at: 5 }, source));
      const { text } = new Listing(source.text, edits);
      assert.deepEqual(await logged(text), { lines: [7, 7, 7, 7, 7], kinds }, text);
    }
  }
});

test('any mix of switches at any places leaves a script that parses, and maps back', () => {
  const text = `const until = 1, again = 2
function f(a) { if (a) return a; else { f(1) } throw a }
switch (until) { case 1: f(2); break; default: f(3) }
for (const x of [1]) f(x) // why
label: while (f(() => f(() => 1))) { continue label }
class A { m() { return () => super.m() } static { f(4); f(5) } *g() { yield 1 } }
f(async function () { await f(6); f(function* () {}) });`;
  const source = new Source('a.js', text);
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const starts = Array.from(text.matchAll(/[(\w]/g), ({ index }) => index).filter(
    (at) => source.functionAt(at)?.from === at || source.statementAt(at)?.from === at,
  );
  for (let round = 0; round < 500; round++) {
    const edits = whatIfKinds.flatMap((kind) =>
      editsFor({ kind, file: 'a.js', at: starts[random(starts.length)] }, source),
    );
    const listing = new Listing(text, edits);
    assert.doesNotThrow(() => new vm.Script(listing.text), listing.text);
    for (let at = 0; at < listing.text.length; at++) {
      if (listing.kindsIn(at, at + 1).length === 0)
        assert.equal(text[listing.toOriginal(at)], listing.text[at]);
    }
  }
});
