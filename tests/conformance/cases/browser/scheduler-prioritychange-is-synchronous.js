// prioritychange fires inside setPriority, only on a real change, and may not change the priority again.
const controller = new TaskController();
const { signal } = controller;
console.log(signal.priority, signal instanceof TaskSignal, signal instanceof AbortSignal);
signal.onprioritychange = (event) => {
  console.log(event.constructor.name, event.previousPriority, '->', signal.priority, event.isTrusted);
  queueMicrotask(() => console.log('microtask'));
  try { controller.setPriority('user-blocking'); } catch (error) { console.log(error.name); }
};
controller.setPriority('user-visible');
controller.setPriority('background');
try { controller.setPriority('urgent'); } catch (error) { console.log(error.name); }
console.log('script end', signal.priority);
