import test, { describe, it } from 'node:test';

await test('first', () => console.log('in first'));
describe('suite', () => {
  it('alpha', () => {});
  it.only('beta', () => {});
});
test('gamma', { skip: 'for a reason' }, () => {});
