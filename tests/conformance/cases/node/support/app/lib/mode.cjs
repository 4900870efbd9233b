module.exports = 'mode.cjs';
