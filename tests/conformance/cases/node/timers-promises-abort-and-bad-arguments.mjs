// Promise timers report aborts and bad arguments by rejecting, never by throwing.
import timers from 'node:timers/promises';
const report = (promise) => promise.then(console.log, (error) => console.log(error.name, error.code, error.cause));
const signal = AbortSignal.abort('early');
await report(timers.setTimeout(1, 'value', { signal }));
await report(timers.setImmediate('value', { signal }));
await report(timers.setInterval(1, 'value', { signal }).next());
await report(timers.scheduler.wait(1, { signal }));
for (const options of [null, { signal: {} }, { ref: 1 }]) await report(timers.setTimeout(1, 'value', options));
const controller = new AbortController();
await report((async () => {
  for await (const value of timers.setInterval(2, 'beat', { signal: controller.signal })) {
    console.log(value);
    controller.abort('in loop');
  }
})());
