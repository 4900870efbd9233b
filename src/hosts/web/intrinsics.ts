// The built-ins of the language that reach past the World, and so are replaced when a run starts.
import { apply, type Exports } from '../library/index.ts';
import { isNode, native, settings } from '../native.ts';
import { takeOverWaiting } from './atomics.ts';
import { once } from './jobs.ts';

/** xoshiro128**, with its state spread from the seed by SplitMix64. */
export function seededWords(seed: bigint): () => number {
  const words = new BigUint64Array(2);
  for (let i = 0; i < words.length; i++) {
    let z = BigInt.asUintN(64, seed + BigInt(i + 1) * 0x9e3779b97f4a7c15n);
    z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    words[i] = z ^ (z >> 31n);
  }
  const state = new Int32Array(words.buffer);
  const { imul } = Math;
  const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));
  function next(): number {
    const result = imul(rotate(imul(state[1], 5), 7), 9);
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate(state[3], 11);
    return result;
  }
  return next;
}

function seededRandom(seed: bigint): () => number {
  const next = seededWords(seed);
  const random = (): number => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
  return random;
}

// V8 compiles on the spot (see engine/platform.cpp), but the real hosts settle in a later task.
function settleWasmInTask(): void {
  const wasm: Exports = (globalThis as Exports).WebAssembly;
  const { compile, instantiate } = wasm;
  const later = (): Promise<void> => new Promise((resolve) => once(native.post(), resolve));
  wasm.compile = (...parameters: unknown[]) =>
    (apply(compile, wasm, parameters) as Promise<unknown>).finally(later);
  wasm.instantiate = (source: unknown, imports: unknown, options: unknown) =>
    source instanceof wasm.Module
      ? instantiate(source, imports)
      : wasm.compile(source, options).then(async (module: unknown) => ({
          module,
          instance: await instantiate(module, imports),
        }));
}

export function patchIntrinsics(): void {
  if (settings.seed !== undefined) Math.random = seededRandom(settings.seed);
  if (settings.simulated || !isNode) takeOverWaiting();
  settleWasmInTask();
}
