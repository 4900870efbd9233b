// An exact key beats a pattern, and among patterns the longest prefix wins, then the longest key.
require('./support/app/probe.cjs')(...['p/a', 'p/a.js', 'p/a/a', 'p/long/a.js', 'p/exact', 'p/private/a', 'p/nope', 'p/../a', 'twice/a']
  .map((name) => `mapped/${name}`));
