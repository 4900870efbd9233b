// Prints how many milliseconds late each timer was, in a second of four chains of short timers.
const late = [];
const end = performance.now() + 1000;

function next(count) {
  const delay = 1 + (count % 7);
  const due = performance.now() + delay;
  if (due > end) return;
  setTimeout(() => {
    late.push(performance.now() - due);
    next(count + 3);
  }, delay);
}

for (let chain = 0; chain < 4; chain++) next(chain);
process.on('exit', () => console.log(JSON.stringify(late)));
