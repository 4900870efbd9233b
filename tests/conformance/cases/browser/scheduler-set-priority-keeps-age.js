// setPriority moves waiting tasks to another level, where they keep their place by age.
const controller = new TaskController({ priority: 'background' });
const { signal } = controller;
scheduler.postTask(() => console.log('visible 1'));
scheduler.postTask(() => console.log('moved 1'), { signal });
scheduler.postTask(() => console.log('pinned to background'), { signal, priority: 'background' });
scheduler.postTask(() => console.log('visible 2'));
scheduler.postTask(() => console.log('moved 2'), { signal });
scheduler.postTask(() => {
  console.log('blocking');
  controller.setPriority('user-visible');
}, { priority: 'user-blocking' });
