module.exports = typeof import('node:path');
