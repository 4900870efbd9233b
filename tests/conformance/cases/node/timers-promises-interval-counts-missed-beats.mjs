// The interval iterator starts at the first next(), keeps beats nobody awaited, and stops on return().
import { setInterval, setTimeout as sleep } from 'node:timers/promises';
const beats = setInterval(5, 'beat');
console.log(await beats.next());
await sleep(5);
await sleep(5);
setImmediate(() => console.log('immediate'));
console.log(await beats.next(), await beats.next());
console.log(await beats.return(), await beats.next());
