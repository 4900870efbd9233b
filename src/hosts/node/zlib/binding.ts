// The native half of Node's `zlib`: deflate, gzip and Brotli, but not Zstandard or ZIP files.
import { type Exports, lacking, library, provide, unsupported } from '../../library/index.ts';
import { bytesOf, toBytes } from '../../library/text.ts';
import { type Callback, native, type Slot } from '../../native.ts';
import { whenComputed } from '../../web/computation.ts';

type Stream = ArrayBuffer;
type Write = [stream: Stream, flush: number, input: Uint8Array, room: Uint8Array];
type Outcome = [roomLeft: number, inputLeft: number, status: number, code: string, message: string];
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

// hosts/node/zlib/zlib_natives.cpp
export interface ZlibNatives {
  openZlib(...settings: [mode: number, ...Tuning, dictionary: unknown, oneMember: boolean]): Stream;
  closeZlib(stream: Stream): void;
  /** A parameter that is undefined keeps its default. */
  openBrotli(encodes: boolean, parameters: (number | undefined)[]): Stream | undefined;
  tuneZlib(stream: Stream, level: number, strategy: number): void;
  writeZlibNow(...write: Write): Outcome;
  startZlibWrite(...write: [...Write, label: string]): Slot;
  crc32(bytes: ArrayBufferView, start: number): number;
}

const modeNames = ['', 'deflate', 'inflate', 'gzip', 'gunzip', 'deflate', 'inflate', 'unzip'];

class Handle {
  declare onerror: Callback;
  readonly #label: string;
  #open!: () => Stream;
  #stream: Stream | undefined;
  #state!: Uint32Array;
  #written!: Callback;
  #busy = false;

  constructor(label: string) {
    this.#label = label;
  }

  protected start(state: Uint32Array, written: Callback, open: () => Stream): void {
    this.#state = state;
    this.#written = written;
    this.#open = open;
    this.#stream = open();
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

  #succeeded([roomLeft, inputLeft, status, code, message]: Outcome): boolean {
    this.#state[0] = roomLeft;
    this.#state[1] = inputLeft;
    if (code) this.onerror(message, status, code);
    return !code;
  }

  writeSync(...request: Request): void {
    this.#succeeded(native.writeZlibNow(...this.#prepare(request)));
  }

  write(...request: Request): void {
    const slot = native.startZlibWrite(...this.#prepare(request), this.#label);
    this.#busy = true;
    whenComputed(slot, (outcome: Outcome) => {
      this.#busy = false;
      if (this.#succeeded(outcome)) this.#written();
    });
  }

  protected tune(level: number, strategy: number): void {
    native.tuneZlib(this.#idle(), level, strategy);
  }

  reset(): void {
    native.closeZlib(this.#idle());
    this.#stream = this.#open();
  }

  close(): void {
    if (this.#stream) native.closeZlib(this.#stream);
    this.#stream = undefined;
  }
}

class Zlib extends Handle {
  readonly #mode: number;
  #tuning!: Tuning;

  constructor(mode: number) {
    super(modeNames[mode]);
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
    this.#tuning = [bits, level, memory, strategy];
    this.start(state, written, () =>
      native.openZlib(this.#mode, ...this.#tuning, dictionary, oneMember),
    );
  }

  params(level: number, strategy: number): void {
    this.tune(level, strategy);
    this.#tuning = [this.#tuning[0], level, this.#tuning[2], strategy];
  }
}

class Brotli extends Handle {
  readonly #encodes: boolean;

  constructor(mode: number) {
    super('brotli');
    this.#encodes = mode === library('binding:constants').zlib.BROTLI_ENCODE;
  }

  init(given: Uint32Array, state: Uint32Array, written: Callback, dictionary: unknown): void {
    if (dictionary !== undefined) throw unsupported('A dictionary for Brotli');
    const parameters = Array.from(given, (value) => (value === 2 ** 32 - 1 ? undefined : value));
    this.start(state, written, () => {
      const stream = native.openBrotli(this.#encodes, parameters);
      if (stream) return stream;
      throw Object.assign(new Error('Initialization failed'), {
        code: 'ERR_ZLIB_INITIALIZATION_FAILED',
      });
    });
  }
}

provide('binding:zlib', () => ({
  Zlib,
  BrotliDecoder: Brotli,
  BrotliEncoder: Brotli,
  ZstdCompress: lacking('Zstandard'),
  ZstdDecompress: lacking('Zstandard'),
  crc32: (data: string | ArrayBufferView, start: number) =>
    native.crc32(typeof data === 'string' ? toBytes(data, 'utf8') : data, start),
}));
provide('internal/zip', () => new Proxy({}, { get: (_, name) => lacking(`zlib.${String(name)}`) }));
