// enterWith lasts for the rest of its callback and what that schedules; exit and run restore the store.
const storage = new (require('node:async_hooks').AsyncLocalStorage)({ defaultValue: 'default' });
const show = (where) => console.log(where, storage.getStore());
setImmediate(() => {
  process.nextTick(show, 'earlier tick');
  storage.enterWith('entered');
  process.nextTick(show, 'later tick');
  storage.exit(() => { show('exit'); queueMicrotask(() => show('microtask from exit')); });
  try { storage.run('inner', () => { storage.enterWith('replaced'); throw 0; }); } catch { show('after run'); }
});
setImmediate(show, 'next immediate');
