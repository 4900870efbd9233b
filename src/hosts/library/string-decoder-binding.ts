// The native half of Node's `string_decoder`: it holds back the bytes of an unfinished character.
import { provide } from './loader.ts';
import { bytesOf, codecs, encodings } from './text.ts';

// The layout of a decoder's state, after the four bytes that it can hold back.
const Field = { missing: 4, buffered: 5, encoding: 6, size: 7 } as const;

type Tail = [held: number, missing: number];

function utf8Tail(bytes: Uint8Array): Tail {
  for (let held = 1; held <= 3 && held <= bytes.length; held++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - held] << 24));
    if (leadingOnes === 1) continue;
    return leadingOnes > held && leadingOnes <= 4 ? [held, leadingOnes - held] : [0, 0];
  }
  return [0, 0];
}

// Node waits for a low surrogate after a stray byte only if it was waiting already.
function utf16Tail(bytes: Uint8Array, wasWaiting: boolean): Tail {
  const odd = bytes.length % 2;
  if (odd && !(wasWaiting && bytes.length === 3)) return [1, 1];
  const endsInHighSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
  return endsInHighSurrogate ? [2 + odd, 2 - odd] : [odd, odd];
}

function tail(encoding: string, bytes: Uint8Array, wasWaiting: boolean): Tail {
  if (encoding === 'utf8') return utf8Tail(bytes);
  if (encoding === 'utf16le') return utf16Tail(bytes, wasWaiting);
  const held = encoding.startsWith('base64') ? bytes.length % 3 : 0;
  return [held, held && 3 - held];
}

function decode(state: Uint8Array, chunk: ArrayBufferView): string {
  const encoding = encodings[state[Field.encoding]];
  const buffered = state[Field.buffered];
  let bytes = bytesOf(chunk);
  if (buffered > 0) {
    bytes = new Uint8Array(buffered + chunk.byteLength);
    bytes.set(bytesOf(state, 0, buffered));
    bytes.set(bytesOf(chunk), buffered);
  }
  [state[Field.buffered], state[Field.missing]] = tail(encoding, bytes, buffered > 0);
  const end = bytes.length - state[Field.buffered];
  state.set(bytes.subarray(end));
  return codecs[encoding].read(bytes, 0, end);
}

function flush(state: Uint8Array): string {
  const text = codecs[encodings[state[Field.encoding]]].read(state, 0, state[Field.buffered]);
  state[Field.buffered] = state[Field.missing] = 0;
  return text;
}

provide('binding:string_decoder', () => ({
  encodings,
  decode,
  flush,
  kIncompleteCharactersStart: 0,
  kIncompleteCharactersEnd: Field.missing,
  kMissingBytes: Field.missing,
  kBufferedBytes: Field.buffered,
  kEncodingField: Field.encoding,
  kSize: Field.size,
}));
