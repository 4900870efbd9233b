// refresh() runs a fired timeout again, from inside or outside its callback, but never a cleared one.
let runs = 0;
const cleared = setTimeout(() => console.log('cleared'), 1);
clearTimeout(cleared);
cleared.refresh();
const timer = setTimeout(() => {
  console.log('run', ++runs);
  if (runs === 1) timer.refresh();
  if (runs === 2) setImmediate(() => { console.log('reviving'); timer.refresh(); });
}, 2);
