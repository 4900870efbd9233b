// An interval is queued again behind timers set by its callback and ahead of those set by its ticks.
let runs = 0;
const interval = setInterval(() => {
  console.log('interval', ++runs);
  if (runs === 2) return clearInterval(interval);
  setTimeout(() => console.log('set by the callback'), 10);
  process.nextTick(() => setTimeout(() => console.log('set by its tick'), 10));
}, 10);
