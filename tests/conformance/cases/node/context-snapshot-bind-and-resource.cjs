// snapshot, bind and AsyncResource restore every store as it was when they were made.
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const a = new AsyncLocalStorage(), b = new AsyncLocalStorage();
function show(where) { console.log(where, a.getStore(), b.getStore(), this?.label); return where; }
const [snapshot, bound, resource, resourceBound] = a.run('made', () =>
  [AsyncLocalStorage.snapshot(), AsyncLocalStorage.bind(show), new AsyncResource('Job'), AsyncResource.bind(show)]);
b.run('called', () => {
  console.log(snapshot(show, 'snapshot'), bound.length);
  bound.call({ label: 'receiver' }, 'bind');
  resource.runInAsyncScope(show, { label: 'receiver' }, 'resource');
  resource.bind(show, { label: 'fixed' })('resource.bind');
  resourceBound('AsyncResource.bind');
  show('afterwards');
});
