const { AsyncResource, executionAsyncId, executionAsyncResource, triggerAsyncId } = require('node:async_hooks');

const seen = new Set([0]);
function check(name, trigger) {
  console.log(name, 'is new:', !seen.has(executionAsyncId()), 'knows its trigger:', triggerAsyncId() === trigger);
  seen.add(executionAsyncId());
  return executionAsyncId();
}

const script = check('the script', 0);
Promise.resolve().then(() => check('a promise job', 0));
queueMicrotask(() => check('a microtask', script));
new AsyncResource('mine').runInAsyncScope(() => check('a resource', script));
const timer = setTimeout(() => {
  const id = check('a timer', script);
  console.log(executionAsyncResource() === timer);
  process.nextTick(() => check('a tick', id));
  setImmediate(() => check('an immediate', id));
});
