// A signal that a process sends itself reaches its listener in the next poll phase, ahead of immediates.
process.once('SIGUSR2', (name, number) => console.log(name, number));
process.kill(process.pid, 'SIGUSR2');
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
console.log('sent');
