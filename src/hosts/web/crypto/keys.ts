// Secret keys, which are all that an HMAC or a derivation can use.
import {
  codes,
  type Exports,
  library,
  provide,
  types,
  unsupported,
  validators,
} from '../../library/index.ts';
import { bytesOf, toBytes } from '../../library/text.ts';
import { native } from '../../native.ts';
import { internal, isObject, refuseConstruction } from '../interfaces.ts';

let secretOf: (value: unknown) => Uint8Array | undefined;

export class KeyObject {
  readonly #secret: Uint8Array;

  static {
    secretOf = (value) => (isObject(value) && #secret in value ? value.#secret : undefined);
  }

  constructor(key: unknown, secret: Uint8Array) {
    refuseConstruction(key);
    this.#secret = secret;
  }

  get type(): string {
    return 'secret';
  }
  get symmetricKeySize(): number {
    return this.#secret.length;
  }
  get [Symbol.toStringTag](): string {
    return 'KeyObject';
  }

  export({ format = 'buffer' }: Exports = {}): unknown {
    validators.validateOneOf(format, 'options.format', ['buffer', 'jwk']);
    const bytes = library('buffer').Buffer.from(this.#secret);
    return format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes;
  }

  equals(other: unknown): boolean {
    const secret = secretOf(other);
    if (!secret) throw new codes.ERR_INVALID_ARG_TYPE('otherKeyObject', 'KeyObject', other);
    return native.sameBytes(this.#secret, secret);
  }

  toCryptoKey(): never {
    throw unsupported('CryptoKey');
  }
}

export function binaryOf(
  value: Exports,
  name: string,
  encoding?: string,
): ArrayBuffer | Uint8Array {
  if (typeof value === 'string') return toBytes(value, encoding === 'buffer' ? 'utf8' : encoding);
  if (types.isAnyArrayBuffer(value) || types.isArrayBufferView(value)) return value;
  const kinds = ['string', 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];
  throw new codes.ERR_INVALID_ARG_TYPE(name, kinds, value);
}

const prepareSecretKey = (key: unknown, encoding?: string): Uint8Array =>
  secretOf(key) ?? bytesOf(binaryOf(key, 'key', encoding));

export const createSecretKey = (key: unknown, encoding?: string): KeyObject =>
  new KeyObject(internal, prepareSecretKey(key, encoding).slice());

provide('internal/crypto/keys', () => ({
  prepareSecretKey,
  isKeyObject: (value: unknown) => secretOf(value) !== undefined,
  isCryptoKey: () => false,
}));
