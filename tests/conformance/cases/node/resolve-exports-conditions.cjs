// Conditions match in the package's order; a nested miss falls through, but null does not.
require('./support/app/probe.cjs')('mapped', ...['order', 'node', 'sync', 'nested', 'unmatched', 'null'].map((name) => `mapped/${name}`));
