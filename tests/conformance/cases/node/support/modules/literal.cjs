const a = 1, b = 2;
module.exports = { a, renamed: b, number: 3, b };
