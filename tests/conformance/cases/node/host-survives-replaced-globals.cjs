// Replacing a global or an array method, as a polyfill does, does not disturb the host.
const { isDeepStrictEqual } = require('node:util');
const log = console.log;
globalThis.Promise = globalThis.Map = class {};
Array.prototype.reverse = Array.prototype.find = () => log('patched method called');
log(typeof new Error().stack, structuredClone({ a: 1 }).a);
log(isDeepStrictEqual(new Event('a'), new Event('b')));
const target = new EventTarget();
target.addEventListener('go', {});
log(target.dispatchEvent(new Event('go')));
import('node:path').then(({ sep }) => log(sep));
