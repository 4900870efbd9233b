// A script of the size that a learner asks about.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function fetchUser(id) {
  console.log('fetching', id);
  await sleep(10 * id);
  return { id, name: `user ${id}` };
}

async function main() {
  const users = await Promise.all([1, 2, 3].map(fetchUser));
  for (const user of users) console.log(user.name);
}

setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
main().then(() => console.log('done'));
console.log('end of script');
