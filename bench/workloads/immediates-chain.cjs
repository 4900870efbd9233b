// 1M immediates, each set by the last.
let left = 1_000_000;
let done = 0;
function step() {
  done++;
  if (--left > 0) setImmediate(step);
}
setImmediate(step);
process.on('exit', () => console.log(done));
