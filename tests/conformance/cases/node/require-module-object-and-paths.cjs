// The entry script is a wrapped function whose module is require.main, loaded only once it returns.
const path = require('node:path');
const relative = (file) => path.relative(__dirname, file);
console.log(arguments.length, this === exports, exports === module.exports, require.main === module, module.id, module.loaded);
console.log(module.filename === __filename, module.path === __dirname, process.argv[1] === __filename, module.paths.slice(0, 2).map(relative));
console.log(relative(require.resolve('plain', { paths: [path.join(__dirname, 'support/app/lib')] })));
const nested = require('node:module').createRequire(path.join(__dirname, 'support/app/node_modules/nesting/index.js'));
console.log(nested.resolve.paths('plain').slice(0, 3).map(relative), nested.cache === require.cache, nested('plain'));
try { require('./nope'); } catch (error) { console.log(error.message.split('\n')[0], error.requireStack.map(relative)); }
process.nextTick(() => console.log('loaded', module.loaded));
return;
