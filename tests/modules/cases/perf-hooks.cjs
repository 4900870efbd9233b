const { createHistogram, monitorEventLoopDelay, performance, PerformanceObserver, timerify } = require('node:perf_hooks');

const histogram = createHistogram();
console.log(histogram);
for (const value of [1, 2, 3, 500, 2047, 2049, 12345, 1e6, 123456789, 123456789, 5n]) histogram.record(value);
const round = (value) => Number(value.toPrecision(10));
const { min, max, mean, stddev, count, skewness, kurtosis, percentiles } = histogram;
console.log([min, max, mean, stddev, count, skewness, kurtosis].map(round), percentiles);
console.log([1, 25, 50, 90, 100].map((percent) => histogram.percentile(percent)), histogram.maxBigInt);
const coarse = createHistogram({ lowest: 100, highest: 10_000, figures: 1 });
for (const value of [1, 150, 5000, 9999, 1e9]) coarse.record(value);
console.log(coarse.min, coarse.max, coarse.exceeds, coarse.count, coarse.percentiles);

console.log(performance.eventLoopUtilization());
const observer = new PerformanceObserver((list, own) => {
  console.log(list.getEntries().map((entry) => `${entry.entryType} ${entry.name}`).sort(), list.getEntriesByType('function')[0].detail);
  own.disconnect();
});
observer.observe({ entryTypes: ['mark', 'measure', 'function'] });
setImmediate(() => console.log('before the observer'));
performance.mark('a');
performance.measure('b', 'a');
timerify(function add(a, b) { return a + b; })(1, 2);
setImmediate(() => console.log('after the observer'));

const delay = monitorEventLoopDelay({ resolution: 5 });
console.log(delay.enable(), delay.enable());
setTimeout(() => {
  const before = performance.eventLoopUtilization();
  for (const end = Date.now() + 60; Date.now() < end; );
  console.log(before.idle > 0, performance.eventLoopUtilization(before).utilization);
  setTimeout(() => console.log(delay.disable(), delay.max > 55e6, delay.count > 0), 30);
}, 100);
