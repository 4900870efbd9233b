const crypto = require('node:crypto');
const { Readable } = require('node:stream');
const attempt = (steps) => { try { return steps(); } catch (error) { return `${error.name} ${error.code} ${error.message}`; } };
const hex = (bytes) => Buffer.from(bytes).toString('hex');

for (const name of crypto.getHashes()) {
  const options = name.includes('shake') ? { outputLength: 5 } : undefined;
  console.log(name, attempt(() => crypto.createHash(name, options).update('é').update(Uint16Array.of(1)).digest('base64url')));
}
const first = crypto.createHash('sha256').update('a');
const second = first.copy().update('62', 'hex');
console.log(first.digest(), second.copy().update('c').digest('hex'), second.digest('latin1').length, attempt(() => first.digest()));
console.log(crypto.hash('md5', ''), crypto.hash('SHA1', Buffer.from('\ud800'), 'buffer'), crypto.hash('sha1', '\ud800', 'base64'));
for (const key of ['', 'key', Buffer.alloc(200, 1), crypto.createSecretKey('6b6579', 'hex')])
  console.log(crypto.createHmac('sha256', key).update('text').digest('hex'));
console.log(hex(crypto.pbkdf2Sync('word', '', 3, 20, 'sha1')), hex(crypto.scryptSync('word', 'salt', 8, { N: 16 })));
console.log(hex(crypto.hkdfSync('sha256', 'key', '', '', 40)), hex(crypto.hkdfSync('sha256', '', 'salt', 'info', 4)));
console.log(crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('a')), crypto.timingSafeEqual(Uint8Array.of(1).buffer, Buffer.from('a')));
console.log(crypto.randomBytes(7).length, crypto.randomInt(5, 6), /^[\da-f-]{14}4[\da-f-]{21}$/.test(crypto.randomUUID()));
const part = crypto.randomFillSync(new Uint32Array(12), 4, 4);
console.log([0, 4, 8].map((start) => part.subarray(start, start + 4).some(Boolean)));
for (const mistake of [
  () => crypto.createHash('none'),
  () => crypto.createHash('sha1', { outputLength: 3 }),
  () => crypto.createHmac('none', 'key'),
  () => crypto.hash('none', ''),
  () => crypto.pbkdf2Sync('a', 'b', 1, 1, 'none'),
  () => crypto.scryptSync('a', 'b', 1, { N: 2 ** 20 }),
  () => crypto.hkdfSync('sha1', 'a', '', '', 10_000),
  () => crypto.timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)),
  () => crypto.getRandomValues(new Uint8Array(70_000)),
  () => crypto.getRandomValues(new Float32Array(1)),
]) console.log(attempt(mistake));

// Work on the pool reports in the poll phase, so an immediate comes before a timer.
crypto.pbkdf2('word', 'salt', 2, 4, 'sha256', (error, key) => {
  console.log(error, key);
  setImmediate(() => console.log('immediate'));
  setTimeout(async () => {
    console.log(await globalThis.crypto.subtle.digest({ name: 'sha-256' }, Uint8Array.of(1)).then(hex));
    console.log(await crypto.subtle.digest('md5', Uint8Array.of(1)).catch((error) => error.name));
    const hash = Readable.from(['a', 'b']).pipe(crypto.createHash('sha1'));
    console.log(await hash.toArray(), hash.digest('hex'));
    crypto.randomBytes(3, (error, bytes) => console.log(error, bytes.length));
    process.nextTick(() => console.log('tick'));
  });
});
