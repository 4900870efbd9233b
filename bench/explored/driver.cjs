// The driver's lines come in either order, and every run of a benchmark must print the same.
console.log = () => {};
process.argv[2] = 'fixed';
require('../../tests/packages/races/mkdirp-shared-parent.cjs');
