// One abort, sent by message, stops an interval, a listener and a delayed task, each at its own moment.
const controller = new AbortController(), { signal } = controller, bus = new EventTarget();
let polls = 0;
const id = setInterval(() => bus.dispatchEvent(new CustomEvent('poll', { detail: ++polls })), 100);
signal.addEventListener('abort', () => { clearInterval(id); console.log('interval cleared'); });
bus.addEventListener('poll', async ({ detail }) => {
  console.log('poll', detail);
  if (detail === 2) postMessage('enough');
  await scheduler.yield();
  console.log('poll', detail, 'resumed, aborted:', signal.aborted);
}, { signal });
scheduler.postTask(() => console.log('gave up'), { signal, delay: 5000 }).catch((reason) => console.log('task', reason));
onmessage = ({ data }) => {
  queueMicrotask(() => console.log('microtask'));
  controller.abort(data);
  bus.dispatchEvent(new CustomEvent('poll', { detail: 'extra' }));
  console.log('message end');
};
