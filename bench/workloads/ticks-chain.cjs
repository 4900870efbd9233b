// 10M ticks, each queued by the last.
let done = 0;
function step() {
  if (++done < 10_000_000) process.nextTick(step);
}
process.nextTick(step);
process.on('exit', () => console.log(done));
