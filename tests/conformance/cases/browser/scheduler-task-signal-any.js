// TaskSignal.any takes aborts from its list, and a priority that is fixed or follows after its source's event.
const source = new TaskController({ priority: 'background' }), stop = new AbortController();
const follower = TaskSignal.any([stop.signal], { priority: source.signal });
const fixed = TaskSignal.any([source.signal], { priority: 'background' });
console.log(follower.priority, fixed.priority, TaskSignal.any([source.signal]).priority);
follower.onprioritychange = () => console.log('follower changed to', follower.priority);
source.signal.onprioritychange = () => console.log('source changed, follower is', follower.priority);
scheduler.postTask(() => console.log('fixed'), { signal: fixed });
scheduler.postTask(() => console.log('plain'));
scheduler.postTask(() => console.log('follower'), { signal: follower });
source.setPriority('user-blocking');
scheduler.postTask(() => {
  source.abort();
  console.log('aborted', follower.aborted, fixed.aborted);
}, { priority: 'background' });
