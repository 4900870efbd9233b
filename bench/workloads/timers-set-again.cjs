// 5M timers cleared and set again, with 10,000 live.
let done = 0;
const count = () => done++;
const live = Array.from({ length: 10_000 }, () => setTimeout(count, 1000));
for (let i = 0; i < 5_000_000; i++) {
  const at = i % live.length;
  clearTimeout(live[at]);
  live[at] = setTimeout(count, i < 4_990_000 ? 1000 + (i % 7) : 1);
}
process.on('exit', () => console.log(done));
