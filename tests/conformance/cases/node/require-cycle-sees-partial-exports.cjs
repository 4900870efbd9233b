// A cyclic require gets the exports as they stand, and keeps that object if it is later replaced.
console.log(require('./support/modules/cycle-a.cjs'));
console.log({ ...require('./support/modules/cycle-b.cjs').a });
