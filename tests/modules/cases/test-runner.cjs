const assert = require('node:assert');
const { test, describe, it, before, after, beforeEach, afterEach, mock } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');

describe('a suite', async () => {
  before(() => console.log('before'));
  after(() => console.log('after'));
  beforeEach((t) => console.log('before', t.name));
  afterEach((t) => console.log('after', t.name));
  it('passes', () => {});
  await null;
  it('is added after an await', (t, done) => setImmediate(done));
  it.skip('is skipped');
  it.todo('is to do');
  describe('inner', { concurrency: true }, () => {
    it('slow', () => sleep(30));
    it('quick', async () => {});
  });
});
test('subtests', async (t) => {
  t.plan(3);
  await t.test('one', (t) => t.diagnostic('a note'));
  await t.test('fails', () => assert.deepStrictEqual({ a: 1 }, { a: 2 }));
  t.assert.ok(true);
});
test('times out', { timeout: 20 }, (t) => sleep(60_000, 0, { signal: t.signal }));
test('throws in a timer', () => new Promise(() => setTimeout(() => assert.ok(1 > 2), 1)));
test('throws in a tick', () => new Promise(() => process.nextTick(() => assert.fail('tick'))));
test('leaves a rejection', async () => {
  Promise.reject(new Error('left'));
  await sleep(1);
});
test('throws after its end', () => void setImmediate(() => assert.fail('late')));
test('mocks', (t) => {
  const add = mock.fn((a, b) => a + b);
  add(1, 2);
  const object = { name: () => 'real' };
  t.mock.method(object, 'name', () => 'mock');
  console.log(add.mock.calls[0].arguments, add.mock.calls[0].result, object.name());
});
test('mock timers', async (t) => {
  t.mock.timers.enable({ now: 1000 });
  setTimeout(() => console.log('timeout at', Date.now()), 5000);
  const slept = require('node:timers/promises').setTimeout(100, 'slept');
  t.mock.timers.tick(5000);
  console.log(await slept);
});
test('waits for', (t) => t.waitFor(() => sleep(5), { interval: 1 }));
