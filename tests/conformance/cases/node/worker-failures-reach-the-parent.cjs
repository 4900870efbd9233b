// Whatever ends a worker badly comes as an `error` event, with an error's own properties.
const { Worker } = require('node:worker_threads');
const run = (...parameters) => new Promise((done) => new Worker(...parameters)
  .on('error', (error) => console.log(error?.name, error?.code, error instanceof Error || error))
  .on('exit', (code) => done(console.log('exit', code))));
(async () => {
  for (const file of ['plain.js', 1]) try { new Worker(file); } catch (error) { console.log(error.code); }
  try { new Worker('', { eval: true, workerData: () => {} }); } catch (error) { console.log(error.name); }
  await run('./support/not-there.cjs');
  await run('throw Object.assign(new TypeError("x"), { code: "MINE" })', { eval: true });
  await run('class Odd extends Error { name = "Odd" }; Promise.reject(new Odd())', { eval: true });
  await run('throw 5', { eval: true });
  await run('let let', { eval: true });
  await run('process.exit(3); throw 1', { eval: true });
  await run('await new Promise(() => {})', { eval: true, stderr: true });
})();
