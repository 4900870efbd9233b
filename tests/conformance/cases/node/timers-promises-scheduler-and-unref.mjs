// scheduler.yield is an immediate, scheduler.wait a timeout, and ref: false leaves an await unsettled.
import { scheduler, setTimeout as sleep } from 'node:timers/promises';
setImmediate(() => console.log('immediate before'));
const yielded = scheduler.yield();
setImmediate(() => console.log('immediate after'));
console.log('yield', await yielded);
setTimeout(() => console.log('timeout before'), 5);
console.log('wait', await scheduler.wait(5));
await sleep(5000, null, { ref: false });
console.log('never');
