// A package reaches its imports through # names and its own exports through its name.
require('./support/app/probe.cjs')('#local', '#lib/both', '#package', '#mode', '#null', '#outside', '#missing', '#unlisted', '#',
  'app', 'app/feature', 'app/main.js');
