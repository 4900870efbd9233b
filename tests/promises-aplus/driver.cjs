// Runs the Promises/A+ suite with just enough of a test framework, since mocha needs files and a
// terminal. Prints how many tests passed, and exits 1 at the first failure.
const path = require('node:path');

const suiteFolder = path.dirname(require.resolve('promises-aplus-tests/lib/tests/2.1.2.js'));
const tests = [];
let scope = { names: [], before: [], after: [] };

Object.assign(globalThis, {
  adapter: {
    resolved: (value) => Promise.resolve(value),
    rejected: (reason) => Promise.reject(reason),
    deferred: () => Promise.withResolvers(),
  },
  describe(name, body) {
    const outer = scope;
    scope = { names: [...outer.names, name], before: [...outer.before], after: [...outer.after] };
    body();
    scope = outer;
  },
  specify: (name, body) => tests.push({ name, body, scope }),
  beforeEach: (hook) => scope.before.push(hook),
  afterEach: (hook) => scope.after.push(hook),
});

// The suite leaves rejections unhandled on purpose.
process.on('unhandledRejection', () => {}).on('rejectionHandled', () => {});
for (const file of process.argv.slice(2)) require(path.join(suiteFolder, file));

async function run({ name, body, scope: { names, before, after } }) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = setTimeout(
    () => reject(new Error(`timed out: ${[...names, name].join(' > ')}`)),
    5000,
  );
  for (const hook of before) hook();
  body((error) => (error ? reject(error) : resolve()));
  if (body.length === 0) resolve();
  await promise;
  clearTimeout(timer);
  for (const hook of after) hook();
}

(async () => {
  for (const test of tests) await run(test);
  console.log(`${tests.length} passed`);
})().catch((error) => {
  console.error(error);
  process.exit(1);
});
