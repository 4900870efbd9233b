// Each failure has Node's code, message and fields, in all three forms.
const fs = require('node:fs');
const { promisify } = require('node:util');
const { show } = require('./support.cjs');

fs.mkdirSync('dir/sub', { recursive: true });
fs.writeFileSync('file', 'text');
fs.symlinkSync('nowhere', 'dangling');
fs.symlinkSync('loop', 'loop');

const calls = [
  ['readFile', 'missing'],
  ['readFile', 'dir'],
  ['readFile', 'dir', 'utf8'],
  ['readFile', 'loop'],
  ['readFile', 'x'.repeat(300)],
  ['writeFile', 'file/below', 'x'],
  ['writeFile', 'file', 'x', { flag: 'wx' }],
  ['writeFile', '/dev/full', 'x'],
  ['open', '', 'r'],
  ['stat', 'dangling'],
  ['lstat', 'file/below'],
  ['statfs', 'missing'],
  ['access', 'file', fs.constants.X_OK],
  ['access', 'file', 8],
  ['access', 'file', 'r'],
  ['mkdir', 'dir'],
  ['mkdir', 'file', { recursive: true }],
  ['mkdir', 'file/a/b', { recursive: true }],
  ['mkdir', 'dangling/a', { recursive: true }],
  ['rmdir', 'dir'],
  ['readdir', 'file'],
  ['readdir', 'missing', { recursive: true }],
  ['unlink', 'dir'],
  ['rename', 'dir', 'dir/sub/in'],
  ['link', 'dir', 'other'],
  ['symlink', 'anything', 'file'],
  ['readlink', 'file'],
  ['copyFile', 'file', 'dir'],
  ['copyFile', 'file', 'file', fs.constants.COPYFILE_EXCL],
  ['chmod', 'missing', 0o600],
  ['utimes', 'missing', 1, 1],
  ['truncate', 'dir'],
  ['rm', 'dir'],
  ['cp', 'dir', 'other'],
  ['cp', 'dir', 'file', { recursive: true }],
  ['cp', 'dir', 'dir/sub/in', { recursive: true }],
  ['cp', 'file', 'file'],
];

(async () => {
  for (const [name, ...given] of calls) {
    console.log(name);
    await show(
      () => fs[`${name}Sync`](...given),
      () => promisify(fs[name])(...given),
      () => fs.promises[name](...given),
    );
  }
  await show(
    () => fs.closeSync(999),
    () => fs.closeSync(-1),
    () => fs.fstatSync('1'),
    () => fs.writeSync(fs.openSync('file'), 'x'),
    () => fs.statSync('file/below', { throwIfNoEntry: false }),
    () => process.chdir('file'),
  );
})();
