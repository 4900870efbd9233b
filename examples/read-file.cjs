// The file is read off the main thread.
const { readFile } = require('node:fs');

readFile(__filename, () => {
  console.log('read, in poll');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
});
console.log('the script goes on');
