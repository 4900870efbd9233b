// When the loop is never idle, timeouts run idle callbacks in deadline order with no time remaining.
let busy = true;
onmessage = () => {
  for (const end = performance.now() + 5; performance.now() < end;);
  if (busy) postMessage('');
};
postMessage('');
const report = (name) => (deadline) => console.log(name, deadline.didTimeout, deadline.timeRemaining());
requestIdleCallback((deadline) => console.log('no timeout', deadline.didTimeout));
requestIdleCallback((deadline) => console.log('timeout 0', deadline.didTimeout), { timeout: 0 });
requestIdleCallback(report('timeout 100'), { timeout: 100 });
requestIdleCallback(report('timeout 40'), { timeout: 40 });
cancelIdleCallback(requestIdleCallback(report('cancelled'), { timeout: 20 }));
setTimeout(() => { busy = false; console.log('work ends'); }, 200);
