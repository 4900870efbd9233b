// A waiting continuation follows its task's signal when the priority changes or the signal aborts.
const controller = new TaskController({ priority: 'user-blocking' });
scheduler.postTask(async () => {
  scheduler.postTask(() => console.log('user-visible task'));
  const demoted = scheduler.yield();
  controller.setPriority('background');
  await demoted;
  console.log('demoted continuation');
  scheduler.postTask(() => controller.abort('stop'));
  await scheduler.yield().catch((reason) => console.log('waiting yield rejected', reason));
  await scheduler.yield().catch((reason) => console.log('later yield rejected', reason));
}, { signal: controller.signal }).then(() => console.log('task fulfilled'));
