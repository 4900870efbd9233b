// An unreferenced immediate runs in order beside a referenced one, and never on its own.
const loose = setImmediate(function (...args) { console.log('loose', args, this === loose, this.hasRef()); }, 1, 2).unref();
const held = setImmediate(() => {
  console.log('held', held.hasRef());
  setImmediate(() => console.log('alone')).unref();
}).unref().ref();
console.log(loose.hasRef(), held.hasRef());
process.on('exit', () => console.log('exit', held.ref().hasRef()));
