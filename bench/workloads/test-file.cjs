// A file of 1,000 tests for node:test.
const test = require('node:test');
// The report has durations, and the runs of a workload must all print the same.
process.stdout.write = () => true;
for (let i = 0; i < 1000; i++) test(`test ${i}`, async () => {});
