// import() of a file graph settles within the current drain, ahead of a tick queued by a microtask.
setImmediate(() => console.log('immediate'));
queueMicrotask(() => process.nextTick(() => console.log('tick')));
import('./support/modules/imports-awaits.mjs')
  .then(() => import('./support/modules/counts.cjs'))
  .then(() => import('./support/modules/nope.mjs'))
  .catch((error) => console.log(error.code));
