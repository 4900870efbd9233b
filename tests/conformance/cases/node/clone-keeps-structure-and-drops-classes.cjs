// structuredClone keeps cycles and built-in types, flattens classes, and refuses functions and symbols.
const source = { map: new Map([[1, new Set([2])]]), date: new Date(0), pattern: /a/gi, big: 1n, sparse: [1, , 3],
  point: new (class Point { x = 1; })(), bytes: Buffer.from('hi'), get computed() { return 2; } };
source.self = source;
console.log(structuredClone(source));
const error = structuredClone(Object.assign(new RangeError('far', { cause: 1 }), { extra: true }));
console.log(error instanceof RangeError, error.message, error.cause, error.extra);
const buffer = new ArrayBuffer(4);
console.log(structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.detached);
for (const args of [[() => {}], [Symbol('s')], [new WeakMap()], [Promise.resolve()], [buffer]]) {
  try { structuredClone(...args); } catch (error) { console.log(error.name, error.code, error.message); }
}
