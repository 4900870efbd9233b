// It has more schedules than any search gets through.
const order = [];
process.on('exit', () => console.log(order.length));
for (let delay = 1; delay <= 12; delay++) {
  setTimeout(() => setImmediate(() => order.push(delay)), delay);
}
