// The clock advances within a task, and marks and measures are listed by start time.
const start = performance.now();
while (performance.now() < start + 5);
console.log(performance.mark('now').startTime >= start + 4, Math.abs(performance.timeOrigin + start - Date.now()) < 5000);
performance.clearMarks('now');
performance.mark('end', { startTime: 30 });
const mark = performance.mark('begin', { startTime: 10, detail: { step: 1 } });
console.log(mark.entryType, mark.duration, mark.detail.step);
const measure = performance.measure('span', 'begin', 'end');
console.log(measure.entryType, measure.startTime, measure.duration, measure.detail);
console.log(performance.measure('fixed', { end: 'end', duration: 5 }).startTime);
console.log(performance.getEntriesByType('mark').map(({ name }) => name).join(), performance.getEntriesByName('span').length);
try { performance.measure('bad', 'now'); } catch (error) { console.log(error.name, error.message); }
