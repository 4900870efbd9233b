exports.dot = 1;
module.exports['bracket'] = 2;
Object.defineProperty(exports, 'defined', { value: 3 });
exports['com' + 'puted'] = 4;
if (false) exports.unreached = 5;
// exports.commented = 6;
exports.default = 'own default';
exports.__esModule = true;
exports.change = () => { exports.dot = 'changed'; };
