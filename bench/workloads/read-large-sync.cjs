// Reads a file of 16 MiB synchronously, as bytes and as text in turn.
const fs = require('node:fs');
const file = require('../files/sample.cjs')(16 << 20);

let total = 0;
for (let i = 0; i < 40; i++) total += fs.readFileSync(file, i % 2 ? 'utf8' : null).length;
console.log(total);
