// require() runs an ES module without a checkpoint, adds __esModule beside a default, and honours 'module.exports'.
queueMicrotask(() => console.log('earlier microtask'));
process.nextTick(() => console.log('tick'));
const names = ['with-default', 'named-only', 'own-flag', 'module-exports'].map((name) => `./support/modules/${name}.mjs`);
for (const name of names) console.log(require(name));
setImmediate(async () => {
  for (const name of names) console.log('same as import', require(name) === await import(name));
});
