// Reads a file of 16 MiB again and again, each read from the callback of the last.
const fs = require('node:fs');
const file = require('../files/sample.cjs')(16 << 20);

let total = 0;
(function read(left) {
  if (left === 0) return console.log(total);
  fs.readFile(file, (error, bytes) => {
    if (error) throw error;
    total += bytes.length;
    read(left - 1);
  });
})(40);
