// Small plain values are cloned by a short path, which must give what V8's serializer gives in Node.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { execute, glassloop } from '../support/glassloop.mjs';

function cloneAwkwardValues() {
  const calls = [];
  const shared = { n: 1 };
  const cycle = { a: {} };
  cycle.a.back = cycle;
  const values = [
    { a: -0, b: 1n, c: undefined, 2: 'two', [Symbol('s')]: 1, nested: { list: [1, [2, null]] } },
    { x: shared, y: [shared] },
    cycle,
    {
      get first() {
        return calls.push('first');
      },
      map: new Map([[shared, shared]]),
      shared,
    },
    Object.freeze({ a: 1 }),
    Object.defineProperty({ a: 1 }, 'hidden', { value: 2 }),
    JSON.parse('{"__proto__": {"a": 1}, "toString": 2}'),
    Object.assign([1, 2], { extra: 3 }),
    Object.assign(new Array(4), { 1: 'holes' }),
    Object.setPrototypeOf([1], null),
    Object.setPrototypeOf(new Date(0), Object.prototype),
    Object.create({ inherited: 1 }),
    { proxy: new Proxy({}, { ownKeys: () => calls.push('trap') && [] }) },
    { f() {} },
    { s: Symbol('s') },
    Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`k${i}`, {}])),
  ];
  for (const value of values) {
    try {
      const copy = structuredClone(value);
      console.log(require('node:util').inspect(copy, { depth: 5, showHidden: true }));
      console.log(Object.isFrozen(copy), copy.x === copy.y?.[0], copy.map?.has(copy.shared));
    } catch (error) {
      console.log(error.name);
    }
  }
  console.log(calls);
}

test('awkward values are cloned as Node clones them', async () => {
  const words = ['-e', `(${cloneAwkwardValues})()`];
  assert.deepEqual(await glassloop(['run', ...words]), await execute(process.execPath, words));
});
