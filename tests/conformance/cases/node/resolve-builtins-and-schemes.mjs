// A builtin is one object however it is reached, and import() also takes data: URLs but no unknown scheme.
import path, { join } from 'path';
import { createRequire, isBuiltin } from 'node:module';
const require = createRequire(import.meta.url);
console.log(path === require('node:path'), path === process.getBuiltinModule('path'), join === path.join);
console.log(await import('path') === await import('node:path'), isBuiltin('timers/promises'), isBuiltin('node:nope'));
console.log(require.resolve('path'), require.resolve('node:path'), require.resolve.paths('path'), import.meta.resolve('path'));
for (const id of ['node:nope', '', 1]) try { require(id); } catch (error) { console.log(error.code); }
for (const id of ['node:nope', 'unknown:thing', 'data:text/javascript,export default 1', 'data:text/plain,1']) {
  console.log(await import(id).then((namespace) => namespace.default, (error) => error.code));
}
