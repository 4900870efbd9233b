// Strings to bytes and back, in each of Buffer's encodings.
import { native } from '../native.ts';
import { apply, library } from './loader.ts';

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

const partOf = (bytes: Uint8Array, start: number, end: number): Uint8Array =>
  start === 0 && end === bytes.byteLength && end > 0 && bytes instanceof Uint8Array
    ? bytes
    : bytesOf(bytes, start, end);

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

const sextets = new Int8Array(128).fill(-1);
for (const last of ['+/', '-_']) {
  const alphabet = `ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789${last}`;
  for (let i = 0; i < alphabet.length; i++) sextets[alphabet.charCodeAt(i)] = i;
}

// V8's decoder needs clean digits and a buffer of its own, which cost more than short text does.
function writeShortBase64(bytes: Uint8Array, start: number, end: number, text: string): number {
  const padding = 0x3d;
  let at = start;
  for (let i = 0, bits = 0, count = 0; i < text.length && at < end; i++) {
    const code = text.charCodeAt(i);
    if (code === padding) break;
    if (code >= sextets.length || sextets[code] < 0) continue;
    bits = (bits << 6) | sextets[code];
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes[at++] = bits >> count;
  }
  return at - start;
}

// Node takes either alphabet, skips any other character, and stops at the padding.
function writeBase64(bytes: Uint8Array, start: number, end: number, text: string): number {
  if (text.length <= 256) return writeShortBase64(bytes, start, end, text);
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
    read: (bytes, start, end) =>
      apply(Uint8Array.prototype.toBase64, partOf(bytes, start, end), []),
    write: writeBase64,
  },
  utf16le,
  latin1,
  hex: {
    read: (bytes, start, end) => apply(Uint8Array.prototype.toHex, partOf(bytes, start, end), []),
    write(bytes, start, end, text) {
      const invalid = text.search(/[^0-9A-Fa-f]/);
      const digits = text.slice(0, (invalid < 0 ? text.length : invalid) & ~1);
      return bytesOf(bytes, start, end).setFromHex(digits).written;
    },
  },
  base64url: {
    read: (bytes, start, end) =>
      apply(Uint8Array.prototype.toBase64, partOf(bytes, start, end), [
        { alphabet: 'base64url', omitPadding: true },
      ]),
    write: writeBase64,
  },
} satisfies Record<string, Codec>;

export const encodings = Object.keys(codecs) as (keyof typeof codecs)[];

export function toBytes(text: string, encoding: string | undefined): Uint8Array {
  return library('buffer').Buffer.from(text, encoding);
}
