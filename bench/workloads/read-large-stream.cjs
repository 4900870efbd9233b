// Reads a file of 16 MiB through one stream after another.
const fs = require('node:fs');
const file = require('../files/sample.cjs')(16 << 20);

(async () => {
  let total = 0;
  for (let i = 0; i < 40; i++) {
    for await (const chunk of fs.createReadStream(file)) total += chunk.length;
  }
  console.log(total);
})();
