// 1M timers of ten durations set at once.
let done = 0;
const count = () => done++;
for (let i = 0; i < 1_000_000; i++) setTimeout(count, 1 + (i % 10));
process.on('exit', () => console.log(done));
