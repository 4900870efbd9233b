// Marks and measures are listed by start time, and every clock advances across a timer.
console.log(require('node:perf_hooks').performance === performance);
performance.mark('late', { startTime: 30 });
performance.mark('early', { startTime: 10, detail: { n: 1 } });
console.log(performance.measure('span', 'early', 'late').toJSON());
console.log(performance.getEntriesByType('mark').map(({ name, detail }) => [name, detail]));
performance.clearMarks('early');
try { performance.measure('span', 'early'); } catch (error) { console.log(error.name); }
const [now, date, nanoseconds] = [performance.now(), Date.now(), process.hrtime.bigint()];
setTimeout(() => console.log(performance.now() - now > 15, Date.now() - date > 15, process.hrtime.bigint() - nanoseconds > 15_000_000n), 20);
