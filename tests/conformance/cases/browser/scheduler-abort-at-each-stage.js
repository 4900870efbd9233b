// Aborting rejects a task that is not yet posted, waiting or running, but not one whose callback has returned.
const watch = (name, promise) => promise.then(
  (value) => console.log(name, 'fulfilled', value),
  (reason) => console.log(name, 'rejected', reason.name ?? reason));
watch('already aborted', scheduler.postTask(() => console.log('never'), { signal: AbortSignal.abort('early') }));
const waiting = new TaskController(), running = new AbortController(), returned = new TaskController();
watch('delayed', scheduler.postTask(() => console.log('never'), { signal: waiting.signal, delay: 50 }));
watch('queued', scheduler.postTask(() => console.log('never'), { signal: waiting.signal }));
watch('running', scheduler.postTask(() => { running.abort('inside'); return 1; }, { signal: running.signal }));
watch('returned', scheduler.postTask(async () => {
  await new Promise((resolve) => setTimeout(resolve));
  returned.abort('late');
  return 2;
}, { signal: returned.signal }));
waiting.abort();
console.log('script end');
