// Two deposits of 10. Is the balance always 20?
const timers = require('node:timers/promises');
const sleep = timers.setTimeout;

let balance = 0;

async function deposit(name) {
  await sleep(1); // the database is read
  const seen = balance;
  console.log(name, 'reads', seen);
  await sleep(3); // and written
  balance = seen + 10;
}

Promise.all([
  deposit('Ada'),
  sleep(15).then(() => deposit('Bo')),
]).then(() => {
  console.log('balance', balance);
  if (balance !== 20) process.exitCode = 1;
});
