// A frame gets through a 300 ms backlog of tasks, whatever their priority.
(async () => {
  for (const priority of ['user-blocking', 'user-visible', 'background']) {
    let done = 0;
    const frame = new Promise(requestAnimationFrame).then(() => done);
    await Promise.all(Array.from({ length: 15 }, () => scheduler.postTask(() => {
      for (const end = performance.now() + 20; performance.now() < end;);
      done++;
    }, { priority })));
    console.log(priority, 'frame before the last task:', await frame < 15);
  }
})();
