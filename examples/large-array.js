// A long job that stops for breath.
const items = [...Array(150_000).keys()];

// This stands for 10 ms of real work.
function handle(slice) {
  const end = Date.now() + 10;
  while (Date.now() < end);
  return slice.length;
}

async function handleAll() {
  let done = 0;
  while (done < items.length) {
    done += handle(items.slice(done, done + 10_000));
    await new Promise((go) => setTimeout(go, 0));
  }
  console.log(`handled ${done} items`);
}
setTimeout(() => console.log('a timer fits in'), 20);
handleAll();
