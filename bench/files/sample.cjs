// A file of so many bytes of text, which lasts until the process ends.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

module.exports = (size) => {
  const folder = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'glassloop-bench-'));
  process.on('exit', folder.remove);
  const file = path.join(folder.path, 'sample.txt');
  fs.writeFileSync(file, Buffer.alloc(size, 'a line of plain text\n'));
  return file;
};
