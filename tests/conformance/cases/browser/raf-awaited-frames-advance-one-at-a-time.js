// Code after an awaited frame runs inside that frame, and a timer it sets runs after the frame's last callback.
const nextFrame = () => new Promise(requestAnimationFrame);
async function animate(name) {
  let last = -1;
  for (let i = 1; i <= 3; i++) {
    const time = await nextFrame();
    console.log(name, 'frame', i, 'later', time > last);
    last = time;
  }
  setTimeout(() => console.log(name, 'timer'));
}
animate('a');
animate('b');
