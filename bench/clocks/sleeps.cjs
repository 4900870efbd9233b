// 1,000 async functions await sleeps on a virtual clock: the host's, or with `fake` that of
// @sinonjs/fake-timers.
//
//     sleeps.cjs SLEEPS_EACH LONGEST_MS [fake]
const [each, longest] = process.argv.slice(2, 4).map(Number);
const fake =
  process.argv[4] === 'fake' &&
  require('@sinonjs/fake-timers').install({ toFake: ['setTimeout', 'Date'], loopLimit: Infinity });

const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

async function sleeper(_, seed) {
  const start = Date.now();
  let random = seed + 1;
  let slept = 0;
  for (let i = 0; i < each; i++) {
    random = (random * 48_271) % 0x7fff_ffff;
    const delay = 1 + (random % longest);
    await sleep(delay);
    slept += delay;
  }
  // Node's timers count from a whole millisecond, as Date does.
  if (Date.now() - start < slept) throw new Error('the clock is behind the sleeps');
  return slept;
}

Promise.all(Array.from({ length: 1000 }, sleeper)).then((times) =>
  console.log(times.reduce((sum, time) => sum + time)),
);
if (fake) fake.runAllAsync();
