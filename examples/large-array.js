// A long job that stops for breath.
const items = [...Array(60_000).keys()];

async function sum() {
  let total = 0;
  for (let i = 0; i < items.length; i += 20_000) {
    for (const item of items.slice(i, i + 20_000))
      total += item;
    console.log(`summed ${i + 20_000} items`);
    await new Promise((done) => setTimeout(done, 0));
  }
  return total;
}
setTimeout(
  () => console.log('a timer fits between'),
  0,
);
sum().then((total) => console.log('total', total));
