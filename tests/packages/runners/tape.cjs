const test = require('tape');

test('a plan', (t) => {
  t.plan(2);
  t.equal(1, 1);
  setTimeout(() => t.pass('later'), 5);
});
test('a promise', async (t) => t.equal(await Promise.resolve(2), 2));
