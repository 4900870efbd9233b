// Prints the milliseconds of CPU that all threads use in a second of waiting for a timer, or also
// for a `socket` or a `worker`.
const waits = {
  timer() {},
  socket: () => require('node:net').createServer().listen(0, '127.0.0.1'),
  worker: () =>
    new (require('node:worker_threads').Worker)(
      "require('node:worker_threads').parentPort.on('message', () => {})",
      { eval: true },
    ),
};
waits[process.argv[2]]();

setTimeout(() => {
  setTimeout(() => {
    const { user, system } = process.cpuUsage(before);
    console.log((user + system) / 1000);
    process.exit();
  }, 1000);
  const before = process.cpuUsage();
}, 300);
