exports.early = 1;
require('./cycle-b.cjs');
module.exports = { replaced: true };
