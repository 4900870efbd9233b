// structuredClone keeps cycles, built-in types and error kinds, but not classes, getters or extra error fields.
class Point { x = 1; }
const source = { point: new Point(), map: new Map([[1, new Set([2n])]]), date: new Date(5), re: /a/gi, holes: [1, , 3],
  get lazy() { console.log('getter runs'); return -0; }, [Symbol('key')]: 1 };
source.self = source;
const copy = structuredClone(source);
console.log(copy.self === copy, copy.point instanceof Point, copy.map.get(1).has(2n), +copy.date, String(copy.re));
console.log(1 in copy.holes, Object.is(Object.getOwnPropertyDescriptor(copy, 'lazy').value, -0), Reflect.ownKeys(copy).length);
const range = structuredClone(Object.assign(new RangeError('far', { cause: 'why' }), { code: 7 }));
console.log(range instanceof RangeError, range.message, range.cause, range.code);
console.log(structuredClone(Object.assign(new Error('own'), { name: 'MyError' })).name);
const exception = structuredClone(new DOMException('gone', 'NotFoundError'));
console.log(exception instanceof DOMException, exception.code, String(exception));
