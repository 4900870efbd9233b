// The drain after a timer can clear due timers of the same list, of another list, and the interval itself.
const interval = setInterval(() => {
  console.log('interval');
  process.nextTick(clearTimeout, sameList);
  queueMicrotask(() => { clearInterval(otherList); clearTimeout(interval); });
}, 2);
const sameList = setTimeout(() => console.log('same list'), 2);
const otherList = setTimeout(() => console.log('other list'), 8);
setTimeout(() => console.log('survivor'), 8);
for (const end = Date.now() + 20; Date.now() < end;);
