// 2M immediates set at once.
let done = 0;
const count = () => done++;
for (let i = 0; i < 2_000_000; i++) setImmediate(count);
process.on('exit', () => console.log(done));
