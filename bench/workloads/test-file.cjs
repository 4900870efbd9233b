// A file of 1,000 tests for node:test.
const test = require('node:test');
for (let i = 0; i < 1000; i++) test(`test ${i}`, async () => {});
