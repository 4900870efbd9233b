// https://w3c.github.io/webcrypto/#crypto-interface
import { type Exports, lacking, library, types, unsupported } from '../../library/index.ts';
import { bytesOf } from '../../library/text.ts';
import { isNode } from '../../native.ts';
import { DOMException } from '../dom-exception.ts';
import {
  internal,
  isObject,
  refuseConstruction,
  requireArguments,
  shapeInterfaces,
  wrongType,
} from '../interfaces.ts';
import { deriveLater } from './binding.ts';
import { type Digest, findDigest } from './hashes.ts';
import { Kind } from './natives.ts';

function webDigest(algorithm: Exports): Digest {
  const name = `${isObject(algorithm) ? algorithm.name : algorithm}`.toUpperCase();
  if (isNode && /^(CSHAKE|TURBOSHAKE|KT)(128|256)$/.test(name)) throw unsupported(name);
  if (/^SHA-(1|256|384|512)$/.test(name) || (isNode && /^SHA3-(256|384|512)$/.test(name)))
    return findDigest(name) as Digest;
  const message = isNode
    ? 'Unrecognized algorithm name'
    : "Failed to execute 'digest' on 'SubtleCrypto': Algorithm: Unrecognized name";
  throw new DOMException(message, 'NotSupportedError');
}

export class SubtleCrypto {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  digest(...parameters: [algorithm: unknown, data: Exports]): Promise<unknown> {
    return new Promise((resolve) => {
      requireArguments(parameters.length, 'algorithm', 'data');
      const [algorithm, data] = parameters;
      if (!ArrayBuffer.isView(data) && !types.isArrayBuffer(data))
        throw wrongType('data', 'BufferSource', data);
      const { id, size } = webDigest(algorithm);
      deriveLater(
        'digest',
        [Kind.digest, id, bytesOf(data), undefined, undefined, size, []],
        resolve,
      );
    });
  }
}

const needKeys = `decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign
  unwrapKey verify wrapKey`;
for (const name of needKeys.split(/\s+/))
  Reflect.set(SubtleCrypto.prototype, name, lacking(`crypto.subtle.${name}`));

const subtle = new SubtleCrypto(internal);

export class Crypto {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  get subtle(): SubtleCrypto {
    return subtle;
  }

  getRandomValues(...parameters: [array: unknown]): unknown {
    requireArguments(parameters.length, 'typedArray');
    return library('internal/crypto/random').getRandomValues(parameters[0]);
  }

  randomUUID(): string {
    return library('internal/crypto/random').randomUUID();
  }
}

export const crypto: Crypto = new Crypto(internal);

shapeInterfaces(Crypto, SubtleCrypto);
