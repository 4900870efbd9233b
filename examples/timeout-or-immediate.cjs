// The first pair is a race. The second is not.
setTimeout(() => console.log('timeout 1'), 0);
setImmediate(() => console.log('immediate 1'));

setTimeout(() => {
  setTimeout(() => console.log('timeout 2'), 0);
  setImmediate(() => console.log('immediate 2'));
}, 50);
