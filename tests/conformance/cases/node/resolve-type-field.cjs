// The type field decides how .js files load, while .cjs and .mjs ignore it.
require('./support/app/probe.cjs')('typed-module/esm.js', 'typed-module/script.js', 'typed-module/script.cjs',
  'typed-commonjs/esm.js', 'typed-commonjs/esm.mjs');
