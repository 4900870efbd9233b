// Whole trees are made, listed, matched, copied and removed, and modules load from them.
const fs = require('node:fs');
const path = require('node:path');
const { show } = require('./support.cjs');

const all = (folder) => fs.readdirSync(folder, { recursive: true });
const entry = (one) => `${one.parentPath}:${one.name}:${one.isDirectory()}`;

show(
  () => fs.mkdirSync('top/é/deep', { recursive: true }),
  () => fs.promises.mkdir('top/é/deep', { recursive: true }),
  () => fs.promises.mkdir('top/other/more', { recursive: true }),
  () => fs.writeFileSync('top/é/module.cjs', 'module.exports = __filename'),
  () => fs.writeFileSync('top/é/module.mjs', 'export { default } from "./module.cjs"'),
  () => fs.symlinkSync('../é', 'top/other/link'),
  () => require(path.resolve('top/other/link/module.cjs')),
  async () => (await import(path.resolve('top/é/module.mjs'))).default,
  () => all('top'),
  () => fs.readdirSync('top', { recursive: true, withFileTypes: true }).map(entry),
  async () => (await Array.fromAsync(await fs.promises.opendir('top/é'), entry)).sort(),
  () => fs.globSync('top/**/*.?js').sort(),
  () => [fs.realpathSync('top/other/link/deep'), fs.realpathSync.native('top/other/link/..')],
  () => fs.cpSync('top', 'synchronous/copy', { recursive: true }),
  () => fs.cpSync('top', 'synchronous/copy', { recursive: true, force: false, errorOnExist: true }),
  () => fs.readlinkSync('synchronous/copy/other/link'),
  () => fs.promises.cp('top', 'verbatim', { recursive: true, verbatimSymlinks: true }),
  () => fs.readlinkSync('verbatim/other/link'),
  () => fs.cpSync('top', 'followed', { recursive: true, dereference: true }),
  () => fs.lstatSync('followed/other/link').isDirectory(),
  () => fs.promises.rm('synchronous', { recursive: true }),
  () => fs.rmSync('top/other', { recursive: true }),
  () => [process.chdir('top/é'), fs.renameSync('../../top', '../../moved'), all('.')],
  () => fs.readdirSync('../..'),
);
