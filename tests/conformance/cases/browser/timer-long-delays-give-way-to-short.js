// Overdue work that need not be punctual sorts 8 ms later than a timer of under 32 ms.
const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
AbortSignal.timeout(10).onabort = () => console.log('abort at 10');
scheduler.postTask(() => console.log('task at 11'), { delay: 11 });
setTimeout(() => console.log('timer at 32'), 32);
setTimeout(() => console.log('timer at 13'), 13);
setTimeout(() => console.log('timer at 26'), 26);
block(10);
setTimeout(() => console.log('timer at 35'), 25);
block(60);
