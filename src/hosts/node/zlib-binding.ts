// The native half of Node's `zlib`: deflate and gzip, but not Brotli, Zstandard or ZIP files.
import { type Exports, lacking, provide } from '../library/index.ts';
import { bytesOf, toBytes } from '../library/text.ts';
import { type Callback, native, type Slot } from '../native.ts';
import { whenComputed } from '../web/computation.ts';

type Stream = ArrayBuffer;
type Write = [stream: Stream, flush: number, input: Uint8Array, room: Uint8Array];
type Outcome = [roomLeft: number, inputLeft: number, status?: number, message?: string];
type Tuning = [windowBits: number, level: number, memoryLevel: number, strategy: number];
type Request = [
  flush: number,
  input: Exports,
  from: number,
  size: number,
  output: Exports,
  to: number,
  room: number,
];

// hosts/node/zlib_natives.cpp
export interface ZlibNatives {
  openZlib(...settings: [mode: number, ...Tuning, dictionary: unknown, oneMember: boolean]): Stream;
  closeZlib(stream: Stream): void;
  resetZlib(stream: Stream): void;
  tuneZlib(stream: Stream, level: number, strategy: number): void;
  writeZlibNow(...write: Write): Outcome;
  startZlibWrite(...write: [...Write, label: string]): Slot;
  crc32(bytes: ArrayBufferView, start: number): number;
}

const modeNames = ['', 'deflate', 'inflate', 'gzip', 'gunzip', 'deflate', 'inflate', 'unzip'];
const statusNames: Record<number, string> = {
  2: 'Z_NEED_DICT',
  [-2]: 'Z_STREAM_ERROR',
  [-3]: 'Z_DATA_ERROR',
  [-4]: 'Z_MEM_ERROR',
  [-5]: 'Z_BUF_ERROR',
};

class Zlib {
  declare onerror: Callback;
  readonly #mode: number;
  #stream: Stream | undefined;
  #state!: Uint32Array;
  #written!: Callback;
  #busy = false;

  constructor(mode: number) {
    this.#mode = mode;
  }

  init(
    ...given: [
      ...Tuning,
      state: Uint32Array,
      written: Callback,
      dictionary: unknown,
      oneMember: boolean,
    ]
  ): void {
    const [bits, level, memory, strategy, state, written, dictionary, oneMember] = given;
    this.#state = state;
    this.#written = written;
    this.#stream = native.openZlib(
      this.#mode,
      bits,
      level,
      memory,
      strategy,
      dictionary,
      oneMember,
    );
  }

  // While a pool thread has the stream, this one must not touch it.
  #idle(): Stream {
    if (!this.#stream) throw new Error('zlib binding closed');
    if (this.#busy) throw new Error('Cannot use a zlib stream while a write is in progress');
    return this.#stream;
  }

  #prepare([flush, input, from, size, output, to, room]: Request): Write {
    return [this.#idle(), flush, bytesOf(input, from, from + size), bytesOf(output, to, to + room)];
  }

  #succeeded([roomLeft, inputLeft, status, message]: Outcome): boolean {
    this.#state[0] = roomLeft;
    this.#state[1] = inputLeft;
    if (status !== undefined) this.onerror(message, status, statusNames[status]);
    return status === undefined;
  }

  writeSync(...request: Request): void {
    this.#succeeded(native.writeZlibNow(...this.#prepare(request)));
  }

  write(...request: Request): void {
    const slot = native.startZlibWrite(...this.#prepare(request), modeNames[this.#mode]);
    this.#busy = true;
    whenComputed(slot, (outcome: Outcome) => {
      this.#busy = false;
      if (this.#succeeded(outcome)) this.#written();
    });
  }

  params(level: number, strategy: number): void {
    native.tuneZlib(this.#idle(), level, strategy);
  }

  reset(): void {
    native.resetZlib(this.#idle());
  }

  close(): void {
    if (this.#stream) native.closeZlib(this.#stream);
    this.#stream = undefined;
  }
}

provide('binding:zlib', () => ({
  Zlib,
  BrotliDecoder: lacking('Brotli'),
  BrotliEncoder: lacking('Brotli'),
  ZstdCompress: lacking('Zstandard'),
  ZstdDecompress: lacking('Zstandard'),
  crc32: (data: string | ArrayBufferView, start: number) =>
    native.crc32(typeof data === 'string' ? toBytes(data, 'utf8') : data, start),
}));
provide('internal/zip', () => new Proxy({}, { get: (_, name) => lacking(`zlib.${String(name)}`) }));
