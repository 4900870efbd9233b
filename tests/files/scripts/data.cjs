// Bytes and names come back as they went in, by every route.
const fs = require('node:fs');
const { text } = require('node:stream/consumers');
const { pipeline } = require('node:stream/promises');
const { show } = require('./support.cjs');

const long = 'naïve 日本語 😀\r\n'.repeat(100_000);
const oddName = Buffer.from([0x6e, 0xff, 0xfe]);
fs.writeFileSync('long', long);
fs.writeFileSync('plain', 'x'.repeat(3 << 20));
fs.writeFileSync('with space é', '\ufeffmarked');
fs.writeFileSync(oddName, 'odd');

show(
  () => fs.readFileSync('long', 'utf8') === long,
  () => fs.readFileSync('plain', 'utf8') === 'x'.repeat(3 << 20),
  async () => (await fs.promises.readFile('long', 'utf8')) === long,
  () => new Promise((resolve) => fs.readFile('long', (_, bytes) => resolve(bytes.length))),
  () => fs.readFileSync('with space é', 'utf8').length,
  () => fs.readFileSync(oddName, 'utf8'),
  () => fs.readdirSync('.', 'hex'),
  () => pipeline(fs.createReadStream('long'), fs.createWriteStream('copy')),
  async () => (await text(fs.createReadStream('copy'))) === long,
  () => text(fs.createReadStream('copy', { start: 7, end: 15 })),
  async () => (await fs.openAsBlob('with space é')).size,
  () => [fs.readFileSync('/dev/null', 'utf8'), fs.writeFileSync('/dev/null', 'x')],
  async () => {
    await using file = await fs.promises.open('handle', 'w+');
    await file.writev([Buffer.from('one\n'), Buffer.from('two\n')]);
    await file.write('6869', 10, 'hex');
    const parts = [Buffer.alloc(3), Buffer.alloc(20)];
    const { bytesRead } = await file.readv(parts, 0);
    await file.truncate(7);
    return [bytesRead, parts, await Array.fromAsync(file.readLines({ start: 0 }))];
  },
  async () => {
    const descriptor = fs.openSync('handle', 'r');
    const memory = new ArrayBuffer(1 << 20, { maxByteLength: 1 << 20 });
    const bytes = new Uint8Array(memory, 0, 7);
    await new Promise((resolve) => fs.read(descriptor, bytes, 4, 3, 0n, resolve));
    return [...bytes];
  },
  () => {
    const descriptor = fs.openSync('sparse', 'w+');
    fs.writeSync(descriptor, 'far', 2 ** 33);
    fs.unlinkSync('sparse');
    const bytes = Buffer.alloc(5);
    fs.readSync(descriptor, bytes, 0, 5, 2 ** 33 - 2);
    const { size, nlink } = fs.fstatSync(descriptor, { bigint: true });
    return [bytes, size, nlink];
  },
  () => [fs.utimesSync('copy', 1.5, new Date(86_400_250)), fs.statSync('copy').mtimeMs],
  () => [process.umask(0o027), fs.mkdirSync('masked'), fs.statSync('masked').mode].slice(2),
);
