// With no type field, a .js file is an ES module only if it has syntax that CommonJS cannot take.
require('./support/app/probe.cjs')(...['neither', 'export', 'meta', 'await', 'redeclare', 'dynamic', 'broken'].map((name) => `./detect/${name}.js`));
