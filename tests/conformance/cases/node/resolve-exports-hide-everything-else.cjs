// An exports field overrides main and hides unlisted files from all but relative paths.
require('./support/app/probe.cjs')('sugar', 'sugar/hidden.js', 'sugar/package.json', './node_modules/sugar/hidden.js', 'mixed-keys');
