// The native half of Node's `buffer`.
import { native } from '../native.ts';
import { type Exports, library, provide } from './loader.ts';
import { bytesOf, type Codec, codecs, encodings, latin1, longestString, toBytes } from './text.ts';

function checkIndex(index: unknown, fallback: number): number {
  const number = index === undefined ? fallback : Math.trunc(Number(index)) || 0;
  if (number >= 0) return number;
  throw Object.assign(new RangeError('Index out of range'), { code: 'ERR_OUT_OF_RANGE' });
}

function outOfBounds(): Error {
  return new (library('internal/errors').codes.ERR_BUFFER_OUT_OF_BOUNDS)();
}

function slicer(codec: Codec) {
  return (bytes: Uint8Array, from?: number, to?: number): string => {
    const size = bytes.byteLength;
    const start = checkIndex(from, 0);
    const end = Math.max(checkIndex(to, size), start);
    if (start > size) throw outOfBounds();
    checkIndex(size - end, 0);
    return codec.read(bytes, start, end);
  };
}

function writer(codec: Codec) {
  return (bytes: Uint8Array, text: unknown, offset?: number, length?: number): number => {
    if (typeof text !== 'string') {
      throw Object.assign(new TypeError('argument must be a string'), {
        code: 'ERR_INVALID_ARG_TYPE',
      });
    }
    const size = bytes.byteLength;
    const start = checkIndex(offset, 0);
    if (start > size) throw outOfBounds();
    return codec.write(bytes, start, Math.min(start + checkIndex(length, size), size), text);
  };
}

function find(
  haystack: Uint8Array,
  needle: Uint8Array,
  offset: number,
  forwards: boolean,
  limit: number,
  step: number,
): number {
  const end = Math.min(Math.max(limit, 0), haystack.byteLength);
  let from = Math.trunc(offset < 0 ? offset + haystack.byteLength : offset);
  if (needle.length === 0) return Math.min(Math.max(from, 0), end);
  if (forwards) from = Math.max(from, 0);
  else from = Math.min(from, end - needle.length);
  from -= from % step;
  while (from >= 0 && from + needle.length <= end) {
    const start = forwards ? from : 0;
    const found = native.findBytes(
      haystack,
      start,
      forwards ? end : from + needle.length,
      needle,
      forwards,
    );
    if (found < 0) break;
    if ((start + found) % step === 0) return start + found;
    from = start + found + (forwards ? 1 : -1);
  }
  return -1;
}

function indexOfBuffer(
  haystack: Uint8Array,
  needle: Uint8Array,
  offset: number,
  encoding: number,
  forwards: boolean,
  end: number,
): number {
  if (encodings[encoding] !== 'utf16le') return find(haystack, needle, offset, forwards, end, 1);
  return needle.length === 1
    ? -1
    : find(haystack, bytesOf(needle, 0, needle.length & ~1), offset, forwards, end, 2);
}

function fill(
  buffer: Uint8Array,
  value: unknown,
  start: number,
  end: number,
  encoding?: string,
): number {
  if (start > end || end > buffer.byteLength) return -2;
  const target = bytesOf(buffer, start, end);
  let pattern: Uint8Array;
  if (typeof value === 'string') pattern = toBytes(value, encoding);
  else if (ArrayBuffer.isView(value)) pattern = bytesOf(value);
  else pattern = Uint8Array.of(Number(value));
  if (pattern.length === 0) return target.length === 0 ? 0 : -1;
  target.set(pattern.subarray(0, target.length));
  for (let filled = pattern.length; filled < target.length; filled *= 2) {
    target.copyWithin(filled, 0, filled);
  }
  return 0;
}

function swapper(size: number) {
  return (bytes: Uint8Array): void => {
    for (let word = 0; word < bytes.length; word += size) {
      for (let low = word, high = word + size - 1; low < high; low++, high--) {
        const byte = bytes[low];
        bytes[low] = bytes[high];
        bytes[high] = byte;
      }
    }
  };
}

// The negative results are the library's codes for its errors.
export function atob(text: string): string | -1 | -2 {
  try {
    const bytes = Uint8Array.fromBase64(text);
    return latin1.read(bytes, 0, bytes.length);
  } catch {
    return /[^A-Za-z0-9+/\t\n\f\r ]/.test(text) ? -2 : -1;
  }
}

export function btoa(text: string): string | -1 {
  if (/[\u0100-\uffff]/.test(text)) return -1;
  const bytes = new Uint8Array(text.length);
  latin1.write(bytes, 0, bytes.length, text);
  return bytes.toBase64();
}

provide('binding:buffer', () => {
  const binding: Exports = {
    kMaxLength: Number.MAX_SAFE_INTEGER,
    kStringMaxLength: longestString,
    atob,
    btoa,
    fill,
    indexOfBuffer,
    indexOfString: (
      haystack: Uint8Array,
      text: string,
      offset: number,
      encoding: number,
      forwards: boolean,
      end: number,
    ) =>
      indexOfBuffer(haystack, toBytes(text, encodings[encoding]), offset, encoding, forwards, end),
    indexOfNumber: (
      haystack: Uint8Array,
      byte: number,
      offset: number,
      forwards: boolean,
      end: number,
    ) => find(haystack, Uint8Array.of(byte), offset, forwards, end, 1),
    byteLengthUtf8: native.utf8Length,
    compare: (a: Uint8Array, b: Uint8Array) =>
      native.compareBytes(a, 0, a.byteLength, b, 0, b.byteLength),
    compareOffset: (
      a: Uint8Array,
      b: Uint8Array,
      bStart: number,
      aStart: number,
      bEnd: number,
      aEnd: number,
    ) => native.compareBytes(a, aStart, aEnd, b, bStart, bEnd),
    copy(source: Uint8Array, target: Uint8Array, to: number, from: number, count: number): number {
      bytesOf(target).set(bytesOf(source, from, from + count), to);
      return count;
    },
    copyArrayBuffer(
      target: ArrayBuffer,
      to: number,
      source: ArrayBuffer,
      from: number,
      count: number,
    ): void {
      bytesOf(target).set(bytesOf(source).subarray(from, from + count), to);
    },
    isUtf8: (source: Uint8Array | ArrayBuffer) => native.isUtf8(bytesOf(source)),
    isAscii: (source: Uint8Array | ArrayBuffer) =>
      native.isAscii(bytesOf(source), 0, source.byteLength),
    swap16: swapper(2),
    swap32: swapper(4),
    swap64: swapper(8),
    createUnsafeArrayBuffer: (size: number) => new ArrayBuffer(size),
    arrayBufferAlignedOffset: () => 0, // no script can see an address
    setDetachKey() {}, // web/clone.ts honours the library's own mark
  };
  for (const encoding of encodings) {
    const name = encoding === 'utf16le' ? 'ucs2' : encoding;
    binding[`${name}Slice`] = slicer(codecs[encoding]);
    binding[`${name}Write`] = binding[`${name}WriteStatic`] = writer(codecs[encoding]);
  }
  return binding;
});
