// Reads a file of 1 KiB through one stream after another.
const fs = require('node:fs');
const file = require('../files/sample.cjs')(1024);

(async () => {
  let total = 0;
  for (let i = 0; i < 3000; i++) {
    for await (const chunk of fs.createReadStream(file)) total += chunk.length;
  }
  console.log(total);
})();
