// The native half of Node's hashes, key derivation and random numbers, which both hosts use.
import { type Exports, provide, validators } from '../../library/index.ts';
import { bytesOf, toBytes } from '../../library/text.ts';
import { isNode, native, settings } from '../../native.ts';
import { whenComputed } from '../computation.ts';
import { host } from '../host.ts';
import { seededWords } from '../intrinsics.ts';
import { coded, findDigest, Hash, Hmac, invalidDigest, oneShotDigest } from './hashes.ts';
import { binaryOf } from './keys.ts';
import { Kind, type Recipe } from './natives.ts';

const Mode = { async: 0, sync: 1 } as const;

let nextWord: (() => number) | undefined;

function fillRandomly(bytes: Uint8Array): void {
  if (settings.seed === undefined) {
    if (!native.fillRandomly(bytes)) throw new Error('The system gave no random bytes');
    return;
  }
  // A stream of its own, so that a call of Math.random does not change what this one gives.
  nextWord ??= seededWords(BigInt.asUintN(64, ~settings.seed));
  for (let i = 0, word = 0; i < bytes.length; i++, word >>>= 8) {
    if (i % 4 === 0) word = nextWord();
    bytes[i] = word;
  }
}

/** Calls back from the poll phase on Node, and from a task in a browser. */
export function deriveLater(
  label: string,
  recipe: Recipe,
  done: (outcome: ArrayBuffer | string) => void,
): void {
  if (isNode) {
    whenComputed(native.startDeriving(...recipe, label), done);
  } else {
    const outcome = native.deriveNow(...recipe);
    host.queueSoon(() => done(outcome));
  }
}

const resultOf = (outcome: ArrayBuffer | string): unknown[] =>
  typeof outcome === 'string' ? [new Error(outcome)] : [undefined, outcome];

/** A class of job, from what turns its arguments into a recipe. */
function jobOf(label: string, prepare: (...parameters: Exports[]) => Recipe): unknown {
  return class {
    declare ondone: (...result: unknown[]) => void;
    readonly run: () => unknown;

    constructor(mode: number, ...parameters: unknown[]) {
      const recipe = prepare(...parameters);
      this.run =
        mode === Mode.sync
          ? () => resultOf(native.deriveNow(...recipe))
          : () => deriveLater(label, recipe, (outcome) => this.ondone(...resultOf(outcome)));
    }
  };
}

class RandomBytesJob {
  declare ondone: () => void;
  readonly #mode: number;
  readonly #bytes: Uint8Array;

  constructor(mode: number, into: ArrayBuffer | ArrayBufferView, offset: number, size: number) {
    this.#mode = mode;
    this.#bytes = ArrayBuffer.isView(into)
      ? bytesOf(into, offset, offset + size)
      : new Uint8Array(into, offset, size);
  }

  run(): [] {
    fillRandomly(this.#bytes);
    if (this.#mode === Mode.sync) return [];
    const nothing: Recipe = [Kind.nothing, undefined, undefined, undefined, undefined, 0, []];
    deriveLater('randomBytes', nothing, () => this.ondone());
    return [];
  }
}

function digestNamed(name: string): { id: number; size: number } {
  const digest = findDigest(name);
  if (!digest) throw invalidDigest(name);
  return digest;
}

function scrypt(password: ArrayBuffer, salt: ArrayBuffer, ...numbers: number[]): Recipe {
  const recipe = (size: number): Recipe => [
    Kind.scrypt,
    undefined,
    bytesOf(password),
    bytesOf(salt),
    undefined,
    size,
    numbers.slice(0, 4),
  ];
  const trial = native.deriveNow(...recipe(0));
  if (typeof trial !== 'string') return recipe(numbers[4]);
  throw coded(
    new RangeError(`Invalid scrypt params: ${trial}`),
    'ERR_CRYPTO_INVALID_SCRYPT_PARAMS',
  );
}

function hkdf(name: string, key: Exports, salt: Exports, info: Exports, size: number): Recipe {
  const digest = digestNamed(name);
  if (size > 255 * digest.size)
    throw coded(new RangeError('Invalid key length'), 'ERR_CRYPTO_INVALID_KEYLEN');
  return [Kind.hkdf, digest.id, bytesOf(key), bytesOf(salt), bytesOf(info), size, []];
}

provide('binding:crypto', () => ({
  kCryptoJobAsync: Mode.async,
  kCryptoJobSync: Mode.sync,
  Hash,
  Hmac,
  oneShotDigest,
  RandomBytesJob,
  PBKDF2Job: jobOf('pbkdf2', (password, salt, iterations, size, name) => [
    Kind.pbkdf2,
    digestNamed(name).id,
    bytesOf(password),
    bytesOf(salt),
    undefined,
    size,
    [iterations],
  ]),
  ScryptJob: jobOf('scrypt', scrypt),
  HKDFJob: jobOf('hkdf', hkdf),
  secureBuffer: (size: number) => new Uint8Array(size),
}));

// Node's own surveys every cipher as it loads.
provide('internal/crypto/util', () => ({
  kHandle: Symbol('kHandle'),
  getArrayBufferOrView: binaryOf,
  validateByteSource: Object.assign(binaryOf, { withoutStackTrace: binaryOf }),
  toBuf: (value: unknown) => (typeof value === 'string' ? toBytes(value, 'utf8') : value),
  getBufferSourceBytes: bytesOf,
  getBufferSourceByteLength: (source: ArrayBuffer) => source.byteLength,
  getCachedHashId(): void {},
  getHashCache(): void {},
  getStringOption(options: Exports, key: string): unknown {
    const value = options?.[key] ?? undefined;
    if (value !== undefined) validators.validateString(value, `options.${key}`);
    return value;
  },
}));
