// Reads a file of 1 KiB synchronously, as bytes and as text in turn.
const fs = require('node:fs');
const file = require('../files/sample.cjs')(1024);

let total = 0;
for (let i = 0; i < 50_000; i++) total += fs.readFileSync(file, i % 2 ? 'utf8' : null).length;
console.log(total);
