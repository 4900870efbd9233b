// Failed assertions throw an AssertionError that names the operator.
import assert from 'node:assert';
const checks = [
  () => assert.equal(1, '1'), () => assert.strict.equal(1, '1'), () => assert.strictEqual(0, -0),
  () => assert.deepEqual({ a: 1 }, { a: '1' }), () => assert.deepStrictEqual({}, Object.create(null)),
  () => assert.deepStrictEqual(new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }])), () => assert.notDeepStrictEqual([1], [1]),
  () => assert.match('abc', /x/), () => assert.throws(() => {}), () => assert.ifError(0), () => assert.fail(),
  () => assert.throws(() => { throw new RangeError('far'); }, { name: 'RangeError', message: /ar/ }),
  () => assert.rejects(async () => {}), () => assert.rejects(Promise.reject(new TypeError()), TypeError),
];
for (const [index, check] of checks.entries()) {
  try { await check(); console.log(index, 'passed'); } catch (error) { console.log(index, error.code, error.operator); }
}
try { assert.strictEqual(1, 2); } catch (error) { console.log(error.name, JSON.stringify(error.message), error.actual, error.expected); }
try { assert(false, 'custom'); } catch (error) { console.log(error.message, error.generatedMessage); }
