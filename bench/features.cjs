// One feature at one size. It prints a result, and writes the milliseconds taken to standard error.
//
//     features.cjs NAME SIZE
const { AsyncLocalStorage } = require('node:async_hooks');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const timers = require('node:timers/promises');
const { Worker } = require('node:worker_threads');

/** Calls `start` that many times, and settles when each has called back. */
const allOf = (count, start) =>
  new Promise((resolve) => {
    let left = count;
    const done = () => --left || resolve(count);
    for (let i = 0; i < count; i++) start(done, i);
  });

function sum(count, term) {
  let total = 0;
  for (let i = 0; i < count; i++) total += term(i);
  return total;
}

async function sumInTurn(count, term) {
  let total = 0;
  for (let i = 0; i < count; i++) total += await term(i);
  return total;
}

const record = (i) => ({ id: i, tags: ['a', `tag ${i}`], place: { x: i / 3, y: -i }, ok: true });

function throughPort(count, message) {
  const { port1, port2 } = new MessageChannel();
  return allOf(count, (done, i) => {
    if (i === 0) port1.on('message', done);
    port2.postMessage(message(i));
  }).finally(() => port1.close());
}

/** Writes a tree of modules before the clock starts, and gives the path of its root. */
function writeModules(count, extension, source) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'glassloop-modules-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  for (let i = 0; i < count; i++) {
    const children = [2 * i + 1, 2 * i + 2].filter((child) => child < count);
    const text = source(children.map((child) => `'./m${child}.${extension}'`));
    fs.writeFileSync(path.join(folder, `m${i}.${extension}`), text);
  }
  return path.join(folder, `m0.${extension}`);
}

const features = {
  intervals: {
    size: 2000,
    run: (size) =>
      allOf(size, (done, i) => {
        let left = 5;
        const interval = setInterval(() => --left || done(clearInterval(interval)), 1 + (i % 3));
      }),
  },
  'timers with arguments': {
    size: 4000,
    run: (size) => allOf(size, (done, i) => setTimeout(done, i % 5, i, 'second')),
  },
  'timers of distinct delays': {
    size: 2000,
    run(size) {
      const all = Array.from({ length: size }, (_, i) =>
        setTimeout(() => {}, 1e4 + ((i * 7919) % size)),
      );
      return sum(size, (i) => clearTimeout(all[i].refresh()) ?? 1);
    },
  },
  'timers/promises': {
    size: 2000,
    run: (size) =>
      allOf(size, (done, i) =>
        timers
          .setTimeout(i % 5)
          .then(timers.setImmediate)
          .then(done),
      ),
  },
  AsyncLocalStorage: {
    size: 2000,
    run(size) {
      const storage = new AsyncLocalStorage();
      return allOf(size, (done, i) =>
        storage.run(i, async () => {
          await null;
          setImmediate(() => process.nextTick(() => storage.getStore() === i && done()));
        }),
      );
    },
  },
  EventTarget: {
    size: 5000,
    run(size) {
      const target = new EventTarget();
      return allOf(size, (done, i) => {
        target.addEventListener(`type ${i % 8}`, done, { once: true });
        target.dispatchEvent(new CustomEvent(`type ${i % 8}`, { detail: i }));
      });
    },
  },
  'listeners on one signal': {
    size: 100,
    run(size) {
      const controller = new AbortController();
      queueMicrotask(() => controller.abort());
      return allOf(size, (done) => controller.signal.addEventListener('abort', () => done()));
    },
  },
  'AbortSignal.timeout': {
    size: 300,
    run(size) {
      const alive = setInterval(() => {}, 1000);
      return allOf(size, (done, i) =>
        AbortSignal.timeout(i % 5).addEventListener('abort', done),
      ).finally(() => clearInterval(alive));
    },
  },
  'nested messages': { size: 500, run: (size) => throughPort(size, record) },
  'large messages': {
    size: 200,
    run: (size) => throughPort(5, () => Array.from({ length: size }, (_, i) => record(i))),
  },
  'messages from a worker': {
    size: 1000,
    run(size) {
      const source = `for (let i = 0; i < ${size}; i++)
        require('node:worker_threads').parentPort.postMessage((${record})(i))`;
      const worker = new Worker(source, { eval: true });
      return allOf(size, (done, i) => i === 0 && worker.on('message', done));
    },
  },
  'console.log': {
    size: 500,
    run: (size) => sum(size, (i) => console.log('line %d', i, i % 10 ? 'text' : { i }) ?? 1),
  },
  require: {
    size: 10,
    prepare: (size) =>
      writeModules(
        size,
        'cjs',
        (files) => `module.exports = 1 ${files.map((file) => `+ require(${file})`).join('')}`,
      ),
    run: require,
  },
  import: {
    size: 10,
    prepare: (size) =>
      writeModules(
        size,
        'mjs',
        (files) => `${files.map((file, i) => `import m${i} from ${file};`).join('')}
        export default 1 ${files.map((_, i) => `+ m${i}`).join('')}`,
      ),
    run: async (file) => (await import(file)).default,
  },
  'import again': {
    size: 200,
    run: (size) => sumInTurn(size, async () => (await import(__filename)).default && 1),
  },
  'URLs to normalise': {
    size: 1000,
    run: (size) =>
      sum(size, (i) => new URL(`HTTPS://Example.com:443/a/../café ${i}?q=a b#top`).href.length),
  },
  'small base64': {
    size: 3000,
    run: (size) =>
      sum(size, (i) => Buffer.from(Buffer.from(`user ${i}`).toString('base64'), 'base64').length),
  },
  TextDecoder: {
    size: 1000,
    prepare: (size) =>
      ['plain text, ', 'naïve 文字, '].map((text) => Buffer.from(text.repeat(size))),
    run: (inputs) => sum(100, (i) => new TextDecoder().decode(inputs[i % 2]).length),
  },
};

module.exports = features;

async function time({ prepare = (size) => size, run }, size) {
  const input = prepare(size);
  const start = performance.now();
  const result = await run(input);
  console.error(performance.now() - start);
  console.log(result);
}

if (require.main === module) time(features[process.argv[2]], Number(process.argv[3]));
