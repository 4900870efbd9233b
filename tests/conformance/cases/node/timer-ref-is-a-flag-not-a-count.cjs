// The last ref() or unref() decides, and hasRef() keeps its answer after a timer fires or is cleared.
const held = setTimeout(() => {
  console.log('held', held.hasRef());
  setImmediate(() => console.log('after firing', held.hasRef()));
}, 5).unref().unref().ref();
const loose = setTimeout(() => console.log('loose'), 5000).ref().ref().unref();
console.log('refresh keeps unref', loose.refresh().hasRef());
const cleared = setTimeout(() => console.log('cleared'), 5000);
clearTimeout(cleared);
console.log('after clearing', cleared.hasRef(), cleared.unref().hasRef(), cleared.ref().hasRef());
