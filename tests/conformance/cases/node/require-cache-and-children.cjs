// A module runs once until its cache entry is deleted, and one that throws is not kept.
const id = require.resolve('./support/modules/counts.cjs');
console.log(id in require.cache, require(id), require('./support/../support/modules/counts.cjs') === require(id));
console.log(require.cache[id].loaded, require.cache[id].id === id, module.children.length);
delete require.cache[id];
console.log(require(id), module.children.length);
require.cache[id] = { exports: 'planted', loaded: true };
for (let i = 0; i < 2; i++) {
  try { require('./support/modules/throws.cjs'); } catch (error) { console.log(error.message, module.children.length); }
}
console.log(require(id));
