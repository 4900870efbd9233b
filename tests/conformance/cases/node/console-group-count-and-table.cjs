// Groups indent every line, counters are per label, and tables size their columns to fit.
console.group('outer');
console.info('two\nlines');
console.groupCollapsed();
console.count(); console.count('x'); console.count(); console.countReset(); console.count();
console.groupEnd();
console.table([{ a: 1, b: 'x' }, { a: 22, c: [1] }]);
console.groupEnd(); console.groupEnd();
console.table({ row: { a: 1, b: 2 } }, ['b']);
console.table(new Map([['key', 1]]));
console.table([1, 'two']);
console.table('not tabular');
console.dir({ a: { b: 1 } }, { depth: 0 });
console.debug('debug'); console.warn('stderr'); console.error('stderr'); console.assert(false, 'stderr');
