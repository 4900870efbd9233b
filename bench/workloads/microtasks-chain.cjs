// 10M microtasks, each queued by the last.
let done = 0;
function step() {
  if (++done < 10_000_000) queueMicrotask(step);
}
queueMicrotask(step);
process.on('exit', () => console.log(done));
