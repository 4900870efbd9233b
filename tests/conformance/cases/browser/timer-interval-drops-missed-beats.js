// An interval that misses several beats runs once, late, and then returns to its grid.
const start = performance.now();
let beats = 0;
const id = setInterval(() => {
  console.log('beat', ++beats);
  if (beats === 1) while (performance.now() < start + 450);
  if (beats === 3) clearInterval(id);
}, 100);
setTimeout(() => console.log('timeout at 480'), 480);
setTimeout(() => console.log('timeout at 540'), 540);
