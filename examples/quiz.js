// Timers, promises and an executor, mixed.
console.log('start');
setTimeout(() => {
  console.log('first timer');
  Promise.resolve().then(() =>
    console.log('promise in a timer'),
  );
}, 0);
setTimeout(() => console.log('second timer'), 0);
new Promise((resolve) => {
  console.log('executor');
  resolve();
}).then(() => {
  console.log('promise');
  setTimeout(
    () => console.log('timer in a promise'),
    0,
  );
});
console.log('end');
