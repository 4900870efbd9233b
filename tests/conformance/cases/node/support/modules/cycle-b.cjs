exports.a = require('./cycle-a.cjs');
console.log('b sees', exports.a.early, exports.a.replaced, module.parent.loaded);
