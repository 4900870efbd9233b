const zlib = require('node:zlib');
const { Readable } = require('node:stream');
const { buffer, text } = require('node:stream/consumers');
const attempt = (steps) => { try { return `${steps()}`; } catch (error) { return `${error.code} ${error.errno} ${error.message}`; } };

const long = Array.from({ length: 50_000 }, (_, i) => (i * i) % 1009).join();
const dictionary = Buffer.from('hello world');
for (const [pack, unpack] of [['gzip', 'gunzip'], ['gzip', 'unzip'], ['deflate', 'inflate'], ['deflate', 'unzip'], ['deflateRaw', 'inflateRaw']]) {
  for (const options of [{}, { level: 1, chunkSize: 64, windowBits: 10 }, { dictionary }]) {
    const packed = zlib[`${pack}Sync`](long, options);
    console.log(pack, zlib.crc32(packed), `${zlib[`${unpack}Sync`](packed, options)}` === long);
  }
}
const two = Buffer.concat([zlib.gzipSync('one '), zlib.gzipSync('two'), Buffer.alloc(3)]);
const needy = zlib.deflateSync('hello', { dictionary });
for (const steps of [
  () => zlib.unzipSync(two),
  () => zlib.gunzipSync(two.subarray(0, 15)),
  () => zlib.gunzipSync('not gzip'),
  () => zlib.inflateSync(needy),
  () => zlib.inflateSync(needy, { dictionary: Buffer.from('other') }),
  () => zlib.gunzipSync(zlib.gzipSync(long), { maxOutputLength: 1000 }),
  () => zlib.gunzipSync(zlib.gzipSync('')),
  () => zlib.crc32(zlib.brotliCompressSync(long, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 3 } })),
  () => zlib.brotliDecompressSync(zlib.brotliCompressSync('there and back')),
  () => zlib.brotliDecompressSync(zlib.brotliCompressSync('cut short').subarray(0, 4)),
  () => zlib.brotliDecompressSync(Buffer.alloc(9, 0x11)),
  () => zlib.brotliCompressSync('', { params: { [zlib.constants.BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING]: 9 } }),
]) console.log(attempt(steps));

(async () => {
  console.log((await text(Readable.from([long, '!']).pipe(zlib.createGzip()).pipe(zlib.createGunzip()))) === `${long}!`);
  console.log(await text(new Blob(['web']).stream().pipeThrough(new CompressionStream('gzip')).pipeThrough(new DecompressionStream('gzip'))));
  const reused = zlib.createBrotliCompress();
  reused.reset();
  console.log(await text(reused.end('brotli').pipe(zlib.createBrotliDecompress())));
  const tuned = zlib.createDeflate();
  tuned.write('first');
  tuned.params(0, zlib.constants.Z_DEFAULT_STRATEGY, () => tuned.end('second'));
  console.log(await buffer(tuned));
  const dropped = zlib.createGzip().end(long);
  await new Promise((resolve) => dropped.destroy().on('close', resolve));
  zlib.inflate('junk', (error) => console.log(error.code));
})();
