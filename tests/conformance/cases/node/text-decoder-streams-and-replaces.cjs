// TextDecoder holds partial characters when streaming, strips a BOM, and replaces or refuses bad bytes.
const bytes = new TextEncoder().encode('\ufeff€\ud800'), decoder = new TextDecoder();
console.log(bytes.join(), [...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })));
console.log(new TextDecoder('utf8', { ignoreBOM: true }).decode(bytes).length, decoder.decode(Uint8Array.of(0xe2, 0x82, 0x41, 0xff)));
console.log(new TextDecoder('utf-16le').decode(Uint8Array.of(0xac, 0x20)), new TextDecoder('latin1').encoding);
console.log(new TextEncoder().encodeInto('a€', new Uint8Array(3)));
for (const misuse of [() => new TextDecoder('nope'), () => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(0xff))]) {
  try { misuse(); } catch (error) { console.log(error.name, error.code); }
}
