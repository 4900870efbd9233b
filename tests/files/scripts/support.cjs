// Moves into an empty folder, and shows what calls give or throw.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.mkdtempDisposableSync(path.join(fs.realpathSync(os.tmpdir()), 'glassloop-'));
process.chdir(folder.path);
process.on('exit', folder.remove);

const describe = (value) =>
  value instanceof Error ? [value.name, value.message, { ...value }] : value;

exports.show = async (...calls) => {
  for (const call of calls) {
    let result;
    try {
      result = await call();
    } catch (error) {
      result = error;
    }
    const text = JSON.stringify(describe(result), (_, v) => (typeof v === 'bigint' ? `${v}n` : v));
    console.log(`${call}`.replace(/\s+/g, ' '), text?.replaceAll(folder.path, '.'));
  }
};
