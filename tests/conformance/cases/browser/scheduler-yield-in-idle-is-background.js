// Inside an idle callback yield continues at background priority, ahead of background tasks.
requestIdleCallback(async () => {
  scheduler.postTask(() => console.log('background task'), { priority: 'background' });
  scheduler.postTask(() => console.log('user-visible task'));
  setTimeout(() => console.log('timer'));
  await scheduler.yield();
  console.log('continuation');
});
