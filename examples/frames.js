// A frame in every 16.7 ms, if the stack is free.
let left = 6;
requestAnimationFrame(function frame(time) {
  console.log(`frame at ${time.toFixed(1)} ms`);
  if (--left > 0) requestAnimationFrame(frame);
});
setTimeout(() => {
  console.log('blocking for 200 ms');
  const end = performance.now() + 200;
  while (performance.now() < end);
}, 55);
