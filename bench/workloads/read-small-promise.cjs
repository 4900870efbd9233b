// Reads a file of 1 KiB as text, twenty at a time.
const fs = require('node:fs');
const file = require('../files/sample.cjs')(1024);

let total = 0;
async function reader() {
  for (let i = 0; i < 2000; i++) {
    const text = await fs.promises.readFile(file, 'utf8');
    total += text.length;
  }
}
Promise.all(Array.from({ length: 20 }, reader)).then(() => console.log(total));
