// hosts/web/crypto/crypto_natives.cpp
import type { Slot } from '../../native.ts';

export const Kind = { nothing: 0, digest: 1, pbkdf2: 2, scrypt: 3, hkdf: 4 } as const;

export type Recipe = [
  kind: number,
  digest: number | undefined,
  secret: Uint8Array | undefined,
  salt: Uint8Array | undefined,
  info: Uint8Array | undefined,
  size: number,
  /** The iterations of PBKDF2, or the N, r, p and memory limit of scrypt. */
  costs: number[],
];

type Hasher = ArrayBuffer;
/** A string stands for its UTF-8. */
export type Data = string | ArrayBufferView;

export interface CryptoNatives {
  findDigest(name: string): [digest: number, size: number, extendable: number] | undefined;
  digestNames(): string[];
  /** A new one for a digest, or a copy. */
  openHash(from: number | Hasher): Hasher;
  openHmac(digest: number, key: Uint8Array): Hasher | undefined;
  updateHash(hasher: Hasher, data: Data): void;
  finishHash(hasher: Hasher, result: Uint8Array): void;
  hashOnce(digest: number, data: Data, result: Uint8Array): void;
  fillRandomly(bytes: Uint8Array): boolean;
  /** It takes the same time wherever they differ. */
  sameBytes(one: Uint8Array, other: Uint8Array): boolean;
  /** A string is OpenSSL's error. */
  deriveNow(...recipe: Recipe): ArrayBuffer | string;
  /** On Node's thread pool. */
  startDeriving(...recipeAndLabel: [...Recipe, label: string]): Slot;
  /** For zlib's writes too. */
  finishComputing(request: Slot): unknown;
}
