// callbackify answers on a tick after the promise settles, and promisify keeps `this` and the first value.
const { callbackify, promisify, inherits, isDeepStrictEqual, types } = require('node:util');
callbackify(async (n) => n + 1)(1, (error, value) => console.log('callback', error, value));
callbackify(() => Promise.reject(null))((error) => console.log(error.code, error.reason));
promisify(function (done) { done(null, this.n, 'dropped'); }).call({ n: 3 }).then(console.log);
promisify((done) => done('failed'))().catch(console.log);
promisify(() => { throw 'thrown'; })().catch(console.log);
process.nextTick(() => console.log('tick'));
function Base() {} function Derived() {}
inherits(Derived, Base);
console.log(new Derived() instanceof Base, isDeepStrictEqual([NaN], [NaN]), types.isPromise({ then() {} }));
