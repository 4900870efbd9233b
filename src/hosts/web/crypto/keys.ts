// Secret keys, which are all that an HMAC or a derivation can use.
import { codes, type Exports, library, provide, unsupported } from '../../library/index.ts';
import { bytesOf } from '../../library/text.ts';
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
    library('internal/validators').validateOneOf(format, 'options.format', ['buffer', 'jwk']);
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

const prepareSecretKey = (key: unknown, encoding?: string): Uint8Array =>
  secretOf(key) ??
  bytesOf(library('internal/crypto/util').getArrayBufferOrView(key, 'key', encoding));

export const createSecretKey = (key: unknown, encoding?: string): KeyObject =>
  new KeyObject(internal, prepareSecretKey(key, encoding).slice());

provide('internal/crypto/keys', () => ({
  prepareSecretKey,
  isKeyObject: (value: unknown) => secretOf(value) !== undefined,
  isCryptoKey: () => false,
}));
