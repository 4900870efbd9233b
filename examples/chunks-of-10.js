// A second of work in 100 chunks, and a timer.
const start = Date.now();
setTimeout(
  () =>
    console.log(`timer at ${Date.now() - start} ms`),
  100,
);

function work(left) {
  const end = Date.now() + 10;
  while (Date.now() < end);
  if (left > 1) setTimeout(work, 0, left - 1);
  else console.log('the work is done');
}
work(100);
