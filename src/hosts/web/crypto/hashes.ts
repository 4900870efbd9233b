// The handles behind Node's Hash and Hmac.
import { type Exports, library, SafeMap, unsupported } from '../../library/index.ts';
import { type Codec, codecs, toBytes } from '../../library/text.ts';
import { native } from '../../native.ts';
import type { Data } from './natives.ts';

export interface Digest {
  id: number;
  size: number;
  extendable: boolean;
  /** Holds each result of the usual size, until it is turned into text or copied. */
  scratch: Uint8Array;
}

const digests = new SafeMap<string, Digest>();

export function findDigest(name: string): Digest | undefined {
  const known = digests.get(name);
  const found = known || name.includes('\0') ? undefined : native.findDigest(name);
  if (!found) return known;
  // SHAKE has no size of its own. Node's is its strength.
  const size = found[1] || (name.includes('128') ? 16 : 32);
  const scratch = new Uint8Array(new ArrayBuffer(size));
  digests.set(name, { id: found[0], size, extendable: found[2] !== 0, scratch });
  return digests.get(name);
}

export const coded = (error: Error, code: string): Error => Object.assign(error, { code });

export const invalidDigest = (name: string): Error =>
  coded(new TypeError(`Invalid digest: ${name}`), 'ERR_CRYPTO_INVALID_DIGEST');

function checkSize(digest: Digest, size = digest.size): number {
  if (size === digest.size || digest.extendable) return size;
  const error = new Error('error:030000B2:digital envelope routines::not XOF or invalid length');
  throw coded(error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH');
}

const roomFor = (digest: Digest, size: number): Uint8Array =>
  size === digest.size ? digest.scratch : new Uint8Array(size);

const { normalizeEncoding } = library('internal/util');
const byName: Record<string, Codec | undefined> = codecs;

function encoded(bytes: Uint8Array, encoding: string | undefined): unknown {
  const codec = encoding ? byName[normalizeEncoding(encoding)] : undefined;
  return codec ? codec.read(bytes, 0, bytes.length) : library('buffer').Buffer.from(bytes);
}

function dataOf(data: Data, encoding: unknown): Data {
  const name =
    typeof data === 'string' && typeof encoding === 'string' && normalizeEncoding(encoding);
  return name && name !== 'utf8' ? toBytes(data as string, name) : data;
}

export class Hash {
  readonly #digest: Digest;
  readonly #size: number;
  // Most hashes are of one string, and never need OpenSSL to keep anything between calls.
  #text = '';
  #hasher: ArrayBuffer | undefined;
  #result: Uint8Array | undefined;

  constructor(from: string | Hash, size?: number, ...rest: unknown[]) {
    if (rest.length > 2) throw unsupported('cSHAKE');
    const digest = typeof from === 'string' ? findDigest(from) : from.#digest;
    if (!digest) throw new Error('Digest method not supported');
    this.#digest = digest;
    this.#size = checkSize(digest, size);
    if (typeof from === 'string') return;
    this.#text = from.#text;
    this.#result = from.#result;
    this.#hasher = from.#hasher && native.openHash(from.#hasher);
  }

  update(given: Data, encoding: unknown): boolean {
    const data = dataOf(given, encoding);
    if (!this.#hasher && this.#text === '' && typeof data === 'string') {
      this.#text = data;
      return true;
    }
    if (!this.#hasher) {
      this.#hasher = native.openHash(this.#digest.id);
      if (this.#text !== '') native.updateHash(this.#hasher, this.#text);
      this.#text = '';
    }
    native.updateHash(this.#hasher, data);
    return true;
  }

  // As a stream, a hash is asked twice: when it ends, and by `digest`.
  digest(...encoding: [string?]): unknown {
    const bytes = this.#result ?? roomFor(this.#digest, this.#size);
    if (this.#result) return encoded(bytes, encoding[0]);
    if (this.#hasher) native.finishHash(this.#hasher, bytes);
    else native.hashOnce(this.#digest.id, this.#text, bytes);
    if (encoding.length === 0) this.#result = bytes.slice();
    return encoded(bytes, encoding[0]);
  }
}

export class Hmac {
  #digest!: Digest;
  #hasher!: ArrayBuffer;

  init(name: string, key: Uint8Array): void {
    const digest = findDigest(name);
    const hasher = digest && native.openHmac(digest.id, key);
    if (!hasher) throw invalidDigest(name);
    this.#digest = digest;
    this.#hasher = hasher;
  }

  update(data: Data, encoding: unknown): boolean {
    native.updateHash(this.#hasher, dataOf(data, encoding));
    return true;
  }

  digest(encoding?: string): unknown {
    native.finishHash(this.#hasher, this.#digest.scratch);
    return encoded(this.#digest.scratch, encoding);
  }
}

export function oneShotDigest(
  name: string,
  _id: unknown,
  _cache: unknown,
  data: Data,
  encoding: string,
  _encodingId: unknown,
  size: number | undefined,
  ...custom: Exports[]
): unknown {
  if (custom.length > 0) throw unsupported('cSHAKE');
  const digest = findDigest(name);
  if (!digest) throw new Error(`Digest method ${name} is not supported`);
  const bytes = roomFor(digest, checkSize(digest, size));
  native.hashOnce(digest.id, data, bytes);
  return encoded(bytes, encoding);
}
