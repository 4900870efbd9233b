// Reads a file of 16 MiB as text, twenty at a time.
const fs = require('node:fs');
const file = require('../files/sample.cjs')(16 << 20);

let total = 0;
async function reader() {
  for (let i = 0; i < 2; i++) {
    const text = await fs.promises.readFile(file, 'utf8');
    total += text.length;
  }
}
Promise.all(Array.from({ length: 20 }, reader)).then(() => console.log(total));
