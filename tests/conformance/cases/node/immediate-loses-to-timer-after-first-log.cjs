// The first console.log takes over a millisecond, so a 0 ms timer set before it is due in time.
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
console.log('script end');
