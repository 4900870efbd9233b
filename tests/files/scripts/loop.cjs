// A request keeps its async context, and is seen by watchers, by workers and at exit.
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const fs = require('node:fs');
const { Worker } = require('node:worker_threads');
const { show } = require('./support.cjs');

const storage = new AsyncLocalStorage();
const pause = () => new Promise((resolve) => setTimeout(resolve, 20));

show(
  () => storage.run(1, () => new Promise((end) => fs.stat('.', () => end(storage.getStore())))),
  () => storage.run(2, () => fs.promises.stat('.').then(() => storage.getStore())),
  async () => {
    const seen = [];
    const watcher = fs.watch('.', (type, name) => seen.push(`${type} ${name}`));
    fs.writeFileSync('a', 'one');
    fs.appendFileSync('a', 'two');
    fs.renameSync('a', 'b');
    fs.chmodSync('b', 0o600);
    fs.linkSync('b', 'c');
    fs.unlinkSync('b');
    await pause();
    watcher.close();
    return seen;
  },
  async () => {
    const changes = fs.watchFile('later', { interval: 5 }, () => {});
    await once(changes, 'change');
    fs.renameSync('c', 'later');
    const [now, before] = await once(changes, 'change');
    fs.unwatchFile('later');
    return [before.size, now.size];
  },
  async () => {
    const shared = fs.openSync('shared', 'w');
    const code = `const fs = require('node:fs');
      fs.write(${shared}, fs.readFileSync('later'), () => {
        require('node:worker_threads').parentPort.postMessage(fs.openSync('own', 'w'));
      });`;
    const worker = new Worker(code, { eval: true });
    const [[own]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
    await show(() => fs.fsyncSync(own));
    return fs.readFileSync('shared', 'utf8');
  },
).then(() => {
  fs.write(1, 'written while the process exits\n', () => {});
  process.exit(3);
});
