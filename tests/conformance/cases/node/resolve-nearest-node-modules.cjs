// A bare name is looked up in the nearest node_modules folder that has it.
require('./support/app/probe.cjs')('plain', 'plain/sub', 'plain/sub.js', 'single', '@scope/pkg', '@scope', 'nesting', 'absent');
