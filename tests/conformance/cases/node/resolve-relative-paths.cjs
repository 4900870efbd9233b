// require tries extensions and then folders; import takes only an exact file of a known kind.
require('./support/app/probe.cjs')('./lib/both', './lib/both/', './lib/both.js', './lib/only', './lib/mode',
  './lib/odd.ext', './lib/../main.js', './lib/%62oth.js', './lib%2Fboth.js', './nope.js');
