// After a long task the overdue frame goes ahead even of user-blocking tasks.
setTimeout(() => {
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  scheduler.postTask(() => console.log('user-visible'));
  scheduler.postTask(() => console.log('user-blocking'), { priority: 'user-blocking' });
  requestAnimationFrame(() => console.log('frame'));
  for (const end = performance.now() + 200; performance.now() < end;);
  console.log('unblocked');
}, 150);
