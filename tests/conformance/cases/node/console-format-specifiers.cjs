// console.log fills specifiers from its arguments and inspects whatever is left over.
console.log('%s|%s|%s|%s|%s', 'text', -0, 1n, null, { a: { b: 1 } });
console.log('%d|%d|%i|%f|%d', '0x10', 'x', 2.9, '1.5px', 2n);
console.log('%j|%O|%o', { a: [1] }, { a: 'b' }, [1]);
console.log('%c|%%|%x|%s', 'color: red');
console.log('100%%');
console.log(1, '%s', ['quoted', "it's"], undefined, Symbol('s'));
console.log();
console.log({ a: { b: { c: { d: 1 } } } }, function named() {}, class A extends Map {}, Promise.resolve(1));
console.log(Array.from({ length: 105 }, (_, i) => i));
