// While an animation runs, an idle period ends at the next frame and so is much shorter than 50 ms.
const remaining = [];
function frame() {
  if (remaining.length < 9) {
    requestAnimationFrame(frame);
    requestIdleCallback((deadline) => remaining.push(deadline.timeRemaining()));
    return;
  }
  const median = remaining.sort((a, b) => a - b)[4];
  console.log('some time', median > 0, 'at most one frame', median < 17.5);
}
requestAnimationFrame(frame);
console.log('animating');
