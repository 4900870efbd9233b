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
    ...[-0, Number.NaN, 1 / 0, 1e21, 0.1, undefined, null, 1n, '', '\ud800 "é" \0'].flatMap(
      (one) => [one, [one], { one, 1: [true] }],
    ),
    Object.defineProperty({}, 'toJSON', { value: () => calls.push('toJSON') }),
    Object.defineProperty([1], 0, { get: () => calls.push('element') }),
    Object.freeze([1, { a: 2 }]),
    new (class extends Array {})(1, 2),
    Array.from({ length: 300 }, (_, i) => i / 2),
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
  const show = (copy) => {
    console.log(require('node:util').inspect(copy, { depth: 5, showHidden: true }));
    console.log(Object.isFrozen(copy), copy?.x === copy?.y?.[0], copy?.map?.has?.(copy.shared));
  };
  const echo = new (require('node:worker_threads').Worker)(
    `const { parentPort } = require('node:worker_threads');
    parentPort.on('message', (value) => parentPort.postMessage(value))`,
    { eval: true },
  );
  echo.on('message', (copy) => (copy === 'last' ? echo.terminate() : show(copy)));
  for (const value of values) {
    try {
      show(structuredClone(value));
      echo.postMessage(value);
    } catch (error) {
      console.log(error.name);
    }
  }
  // A shape that has come often is trusted, so each of these follows many that look like it.
  const lookalikes = [
    (one) => one,
    (one) => Object.defineProperty(one, 'a', { get: () => calls.push('late') }),
    (one) => Object.defineProperty(one, 'a', { enumerable: false }),
    (one) => Object.assign(one, { [Symbol('s')]: 1 }),
    (one) => Object.assign(one, { a: () => {} }),
    (one) => Object.assign(one, { a: one.b }),
    (one) => Object.assign(one, { a: new Date(0), 0: {} }),
    (one) => Object.defineProperty(one, 1e6, { get: () => calls.push('far'), enumerable: true }),
  ];
  for (const change of lookalikes) {
    const outcomes = new Set();
    for (let i = 0; i < 200; i++) {
      const usual = { a: 1, b: { c: 'c' } };
      try {
        const copy = structuredClone(i < 100 ? usual : change(usual));
        outcomes.add(
          `${Reflect.ownKeys(copy).map(String)} ${typeof copy.a} ${copy.b === usual.b} ${copy.a === copy.b}`,
        );
      } catch (error) {
        outcomes.add(error.name);
      }
    }
    console.log(outcomes, calls.length);
  }
  Array.prototype.toJSON = () => calls.push('inherited toJSON');
  echo.postMessage([1]);
  delete Array.prototype.toJSON;
  echo.postMessage('last');
  console.log(calls);
}

test('awkward values are cloned, here and for a worker, as Node clones them', async () => {
  const words = ['-e', `(${cloneAwkwardValues})()`];
  const expected = await execute(process.execPath, words);
  assert.equal(expected.status, 0);
  assert.deepEqual(await glassloop(['run', ...words]), expected);
});
