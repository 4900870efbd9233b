// The first pair is a race. The second is not.
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));

setTimeout(() => {
  setTimeout(
    () => console.log('timeout, set in a timer'),
    0,
  );
  setImmediate(() =>
    console.log('immediate, set in a timer'),
  );
}, 50);
