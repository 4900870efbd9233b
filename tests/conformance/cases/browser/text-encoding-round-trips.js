// The text codecs replace bad input unless fatal, hold split characters when streaming, and drop a BOM.
const encoder = new TextEncoder(), decoder = new TextDecoder();
const bytes = encoder.encode('a€😀');
console.log(bytes.join(), encoder.encode('\ud800').join());
console.log(JSON.stringify(encoder.encodeInto('a€😀', new Uint8Array(6))));
console.log(decoder.decode(bytes.subarray(0, 2), { stream: true }), decoder.decode(bytes.subarray(2)));
console.log(escape(decoder.decode(Uint8Array.of(0xef, 0xbb, 0xbf, 0x61, 0xff))), decoder.encoding);
try { new TextDecoder('utf8', { fatal: true }).decode(Uint8Array.of(0xff)); } catch (error) { console.log(error.name); }
try { new TextDecoder('klingon'); } catch (error) { console.log(error.name); }
