const Module = require('node:module');
const path = require('node:path');
const support = path.join(__dirname, 'support');

const { _resolveFilename, _load, _findPath, wrapper } = Module;
Module._resolveFilename = (request, ...rest) => _resolveFilename(request.replace('@', support), ...rest);
Module._load = (request, ...rest) => (request === 'made-up' ? 'a stub' : _load(request, ...rest));
Module._findPath = (request, ...rest) => _findPath(request === 'alias' ? `${support}/plain.cjs` : request, ...rest);
console.log(require('@/plain.cjs'), require('made-up'), require('alias') === require('./support/plain.cjs'));

delete require.cache[require.resolve('alias')];
Module.wrapper = [`${wrapper[0]} var injected = 'injected';`, wrapper[1]];
console.log(require('alias'));
Module.wrapper = wrapper;

delete require.cache[require.resolve('alias')];
const load = require.extensions['.js'];
require.extensions['.js'] = (module, file) => {
  const compile = module._compile;
  module._compile = (text, name) => compile.call(module, text.replace('plain', 'changed'), name);
  load(module, file);
};
console.log(require('alias'));

require.extensions['.settings'] = require.extensions['.json'];
console.log(require('./support/some.settings'));

process.env.NODE_PATH = support;
Module._initPaths();
console.log(path.basename(require.resolve('plain.cjs')), Module._resolveLookupPaths('./x', module)[0] === __dirname);
console.log(Module.createRequire(`${support}/`).resolve('./plain.cjs') === require.resolve('alias'));
console.log(path.relative(__dirname, Module.findPackageJSON('.', __filename)), Module.isBuiltin('test'), Module.isBuiltin('node:test'));
import('node:path').then((imported) => {
  path.sep = '|';
  console.log(imported.sep);
  Module.syncBuiltinESMExports();
  console.log(imported.sep);
});
