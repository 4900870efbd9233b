// Overdue timeouts, delayed tasks and timeout signals run by deadline, unless priority says otherwise.
scheduler.postTask(() => console.log('background 20'), { delay: 20, priority: 'background' });
setTimeout(() => console.log('timeout 160'), 160);
AbortSignal.timeout(120).onabort = () => console.log('signal 120');
scheduler.postTask(() => console.log('task 80'), { delay: 80 });
setTimeout(() => console.log('timeout 40'), 40);
scheduler.postTask(() => console.log('user-blocking 200'), { delay: 200, priority: 'user-blocking' });
for (const end = performance.now() + 250; performance.now() < end;);
console.log('unblocked');
