const assert = require('node:assert');

describe('a suite', function () {
  this.slow(60_000);
  before((done) => setImmediate(done));
  it('passes', async () => {});
  it('fails', () => assert.deepEqual({ a: 1 }, { a: 2 }));
  it('throws in a timer', (_done) => void setTimeout(() => assert.fail('late'), 1));
  it.skip('is skipped');
});
