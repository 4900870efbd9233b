// Synchronous code first, then microtasks, then the next task. Prints A, D, C, B on both hosts.
console.log('A');
setTimeout(() => console.log('B'), 0);
Promise.resolve().then(() => console.log('C'));
console.log('D');
