// node:crypto, as far as it goes without ciphers and key pairs. Each part loads when it is used.
import { codes, defineLazily, library, provide, types } from '../library/index.ts';
import { bytesOf } from '../library/text.ts';
import { native } from '../native.ts';
import { coded } from '../web/crypto/hashes.ts';
import { crypto } from '../web/crypto/index.ts';
import { createSecretKey, KeyObject } from '../web/crypto/keys.ts';

function timingSafeEqual(...both: [unknown, unknown]): boolean {
  const [one, other] = [0, 1].map((index) => {
    const value = both[index] as ArrayBuffer;
    if (ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value)) return bytesOf(value);
    const kinds = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];
    throw new codes.ERR_INVALID_ARG_TYPE(`buf${index + 1}`, kinds, value);
  });
  if (one.length === other.length) return native.sameBytes(one, other);
  const error = new RangeError('Input buffers must have the same byte length');
  throw coded(error, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH');
}

let hashNames: string[] | undefined;

// Of two spellings of a name, the last is kept.
function getHashes(): string[] {
  hashNames ??= library('internal/util').filterDuplicateStrings(native.digestNames());
  return [...(hashNames as string[])];
}

const parts = {
  hash: 'Hash Hmac hash',
  hkdf: 'hkdf hkdfSync',
  pbkdf2: 'pbkdf2 pbkdf2Sync',
  random: 'randomBytes randomFill randomFillSync randomInt randomUUID randomUUIDv7',
  scrypt: 'scrypt scryptSync',
};

provide('crypto', () => {
  const exports = {
    createHash: (name: unknown, options: unknown) =>
      new (library('internal/crypto/hash').Hash)(name, options),
    createHmac: (name: unknown, key: unknown, options: unknown) =>
      new (library('internal/crypto/hash').Hmac)(name, key, options),
    createSecretKey,
    KeyObject,
    timingSafeEqual,
    getHashes,
    getFips: () => 0,
    getRandomValues: (array: unknown) => crypto.getRandomValues(array),
    constants: library('binding:constants').crypto,
    subtle: crypto.subtle,
    webcrypto: crypto,
  };
  for (const [part, names] of Object.entries(parts))
    defineLazily(exports, `internal/crypto/${part}`, names.split(' '));
  return exports;
});
