// Frames, idle callbacks and timers number their requests separately, and cannot cancel each other.
const frame = requestAnimationFrame((...args) => console.log('frame', args.length, typeof args[0]), 'extra');
const idle = requestIdleCallback(() => console.log('cancelled idle callback'));
const timer = setTimeout(() => console.log('cancelled timer'));
console.log(frame, idle, timer);
cancelIdleCallback(idle);
clearTimeout(timer);
cancelAnimationFrame(999);
for (const request of [requestAnimationFrame, requestIdleCallback]) {
  try { request('code'); } catch (error) { console.log(error.name, error.message); }
}
