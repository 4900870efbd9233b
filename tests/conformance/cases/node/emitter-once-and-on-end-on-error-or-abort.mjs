// once() and on() end on an error event or an abort, on() after its buffered events, and both clean up.
import { EventEmitter, on, once } from 'node:events';
const emitter = new EventEmitter(), target = new EventTarget(), controller = new AbortController();
const report = (promise) => promise.then(console.log, (error) => console.log(error.name, error.message));
const collect = async (events) => { for await (const args of events) console.log(args); return 'ended'; };
const failed = once(emitter, 'never'), events = on(emitter, 'data');
emitter.emit('data', 1, 2);
emitter.emit('data', 3);
emitter.emit('error', new RangeError('broken'));
await report(failed);
await report(collect(events));
const aborted = once(emitter, 'never', { signal: controller.signal });
controller.abort();
await report(aborted);
const closing = on(emitter, 'data', { close: ['end'] });
for (const name of ['data', 'end', 'data']) emitter.emit(name, name);
await report(collect(closing));
setImmediate(() => target.dispatchEvent(new Event('go')));
console.log((await once(target, 'go'))[0].type, emitter.eventNames());
