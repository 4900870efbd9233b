// An interval's next beat comes before a timeout of the same delay set by its callback.
let beats = 0;
const id = setInterval(() => {
  const beat = ++beats;
  console.log('beat', beat);
  setTimeout(() => console.log('timeout from beat', beat), 30);
  if (beat === 3) clearInterval(id);
}, 30);
