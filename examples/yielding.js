// The same work, but it gives way to tasks.
setTimeout(
  () => console.log('the timer, early on'),
  0,
);

async function work() {
  for (let i = 1; i <= 300; i++) {
    const end = performance.now() + 1;
    while (performance.now() < end);
    if (i % 10 === 0)
      await new Promise((done) =>
        setTimeout(done, 0),
      );
  }
  console.log('the work is done');
}
work();
