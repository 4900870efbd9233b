// A promise that rejects while its owner awaits another is reported, though Promise.all would have covered it.
const after = (ms, reason) => new Promise((resolve, reject) => setTimeout(reason ? reject : resolve, ms, reason));
onunhandledrejection = (event) => console.log('unhandled', event.reason);
onrejectionhandled = (event) => console.log('handled after all', event.reason, event.cancelable);
(async () => {
  const slow = after(150), failing = after(10, 'sequential');
  try { await slow; await failing; } catch (reason) { console.log('caught', reason); }
  try { await Promise.all([after(10, 'first'), after(40, 'second')]); } catch (reason) { console.log('caught', reason); }
})();
