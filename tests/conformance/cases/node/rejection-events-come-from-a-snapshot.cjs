// Late handlers are announced before new rejections, and a batch is reported whole before the next drain.
const promises = new Map();
const reject = (name) => promises.set(name, Promise.reject(name));
const handle = (name) => promises.get(name).catch(() => console.log('caught', name));
process.on('rejectionHandled', (promise) => console.log('handled', [...promises].find(([, p]) => p === promise)[0]));
process.on('unhandledRejection', (name, promise) => {
  console.log('unhandled', name, promise === promises.get(name));
  if (name !== 'a') return;
  process.nextTick(() => console.log('tick'));
  reject('nested');
  handle('a');
  handle('b');
});
for (const name of ['a', 'b', 'c']) reject(name);
setImmediate(() => { reject('d'); handle('c'); });
