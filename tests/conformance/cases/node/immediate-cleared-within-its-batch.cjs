// An immediate already taken for this turn can be cleared by an earlier one or by that one's drain.
const first = setImmediate(() => {
  console.log('first');
  clearImmediate(first);
  clearImmediate(b);
  process.nextTick(clearImmediate, a);
  queueMicrotask(() => clearImmediate(c));
  clearTimeout(survivor);
});
const [a, b, c, survivor] = ['a', 'b', 'c', 'survivor'].map((name) => setImmediate(console.log, name));
clearImmediate(undefined);
