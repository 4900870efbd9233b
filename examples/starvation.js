// It awaits at every turn, yet lets nothing in.
setTimeout(
  () => console.log('the timer, at last'),
  0,
);

async function work() {
  for (let i = 0; i < 300; i++) {
    const end = performance.now() + 1;
    while (performance.now() < end);
    await Promise.resolve();
  }
  console.log('the work is done');
}
work();
