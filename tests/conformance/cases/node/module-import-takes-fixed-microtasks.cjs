// import() settles after a fixed number of microtasks, which depends on what it has to load.
async function count(specifier) {
  let hops = 0, done = false;
  queueMicrotask(function hop() { hops++; if (!done) queueMicrotask(hop); });
  const report = () => { done = true; console.log(specifier, hops); };
  import(specifier).then(report, report);
  await new Promise(setImmediate);
}
(async () => {
  const nested = 'data:text/javascript,import "data:text/javascript,0"';
  for (const specifier of ['./support/value.mjs', './support/value.mjs', 'node:path', nested, './absent.mjs']) {
    await count(specifier);
  }
})();
