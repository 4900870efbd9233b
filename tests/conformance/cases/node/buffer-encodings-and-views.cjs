// Buffers convert between encodings leniently, share memory with their slices, and check bounds.
const text = Buffer.from('hé€');
for (const encoding of ['hex', 'base64', 'base64url', 'latin1']) console.log(encoding, JSON.stringify(text.toString(encoding)));
console.log(Buffer.from('a1zz', 'hex'), Buffer.from('aG k', 'base64'), Buffer.from('h€', 'utf16le'), Buffer.byteLength('😀'));
const bytes = Buffer.alloc(6, 'ab');
bytes.slice(4).writeUInt16BE(0xfffe);
console.log(bytes, bytes.readInt16LE(4), bytes.indexOf('ba'), bytes.toString(), JSON.stringify(text.subarray(0, 2)));
console.log(Buffer.concat([text, bytes], 7), Buffer.compare(text, bytes), Buffer.alloc(2).write('€'), btoa('hi'), atob('aGk'));
for (const misuse of [() => bytes.readUInt32BE(4), () => bytes.writeUInt8(256), () => text.toString('nope'), () => Buffer.from(1), () => atob('*')]) {
  try { misuse(); } catch (error) { console.log(error.name, error.code); }
}
