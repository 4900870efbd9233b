// Strings to bytes and back, in each of Buffer's encodings.
import { native } from '../native.ts';
import { library } from './loader.ts';

export interface Codec {
  read(bytes: Uint8Array, start: number, end: number): string;
  /** Returns how many bytes it wrote. */
  write(bytes: Uint8Array, start: number, end: number, text: string): number;
}

export const longestString: number = 2 ** 29 - 24;

/** A plain view, whatever subclass it is of. */
export function bytesOf(
  source: ArrayBufferView | ArrayBufferLike,
  start = 0,
  end?: number,
): Uint8Array {
  if (!ArrayBuffer.isView(source))
    return source.byteLength ? new Uint8Array(source) : new Uint8Array();
  const size = (end ?? source.byteLength) - start;
  return size > 0
    ? new Uint8Array(source.buffer, source.byteOffset + start, size)
    : new Uint8Array();
}

export function tooLong(): never {
  const message = `Cannot create a string longer than 0x${longestString.toString(16)} characters`;
  throw Object.assign(new Error(message), { code: 'ERR_STRING_TOO_LONG' });
}

function nativeCodec(encoding: number): Codec {
  return {
    read: (bytes, start, end) => native.decode(encoding, bytes, start, end) ?? tooLong(),
    write: (bytes, start, end, text) => native.encode(encoding, bytes, start, end, text),
  };
}

function copyInto(bytes: Uint8Array, start: number, end: number, source: Uint8Array): number {
  const count = Math.min(source.length, end - start);
  bytes.set(source.subarray(0, count), start);
  return count;
}

// Node takes either alphabet, skips any other character, and stops at the padding.
function writeBase64(bytes: Uint8Array, start: number, end: number, text: string): number {
  const padding = text.indexOf('=');
  let digits = padding < 0 ? text : text.slice(0, padding);
  if (/[^A-Za-z0-9+/]/.test(digits)) {
    digits = digits
      .replaceAll('-', '+')
      .replaceAll('_', '/')
      .replace(/[^A-Za-z0-9+/]/g, '');
  }
  if (digits.length % 4 === 1) digits = digits.slice(0, -1);
  return copyInto(bytes, start, end, Uint8Array.fromBase64(digits));
}

export const utf8: Codec = nativeCodec(0);
export const latin1: Codec = nativeCodec(1);
const utf16le = nativeCodec(2);

/** In the order of the numbers that the library uses for them. */
export const codecs = {
  ascii: {
    read: (bytes, start, end) =>
      native.isAscii(bytes, start, end)
        ? latin1.read(bytes, start, end)
        : latin1.read(
            bytesOf(bytes, start, end).map((byte) => byte & 0x7f),
            0,
            end - start,
          ),
    write: latin1.write,
  },
  utf8,
  base64: {
    read: (bytes, start, end) => bytesOf(bytes, start, end).toBase64(),
    write: writeBase64,
  },
  utf16le,
  latin1,
  hex: {
    read: (bytes, start, end) => bytesOf(bytes, start, end).toHex(),
    write(bytes, start, end, text) {
      const invalid = text.search(/[^0-9A-Fa-f]/);
      const digits = text.slice(0, (invalid < 0 ? text.length : invalid) & ~1);
      return bytesOf(bytes, start, end).setFromHex(digits).written;
    },
  },
  base64url: {
    read: (bytes, start, end) =>
      bytesOf(bytes, start, end).toBase64({ alphabet: 'base64url', omitPadding: true }),
    write: writeBase64,
  },
} satisfies Record<string, Codec>;

export const encodings = Object.keys(codecs) as (keyof typeof codecs)[];

export function toBytes(text: string, encoding: string | undefined): Uint8Array {
  return library('buffer').Buffer.from(text, encoding);
}
