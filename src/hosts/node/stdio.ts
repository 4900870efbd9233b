// process.stdin, process.stdout and process.stderr, made when a script first asks for one; and `tty`.
import {
  codes,
  defineLazily,
  type Exports,
  errors,
  library,
  process,
  provide,
  unsupported,
} from '../library/index.ts';
import { type Callback, native, settings } from '../native.ts';
import { type Descriptor, outlet, sinks } from '../web/console.ts';

const isOutput = (descriptor: unknown): descriptor is Descriptor =>
  descriptor === 1 || descriptor === 2;

function isatty(descriptor: unknown): boolean {
  if (descriptor === 0) return native.inputIsTerminal();
  return isOutput(descriptor) && native.terminalSize(descriptor) !== undefined;
}

function checkDescriptor(descriptor: Exports, fits: boolean, what: string): void {
  if (descriptor >> 0 !== descriptor || descriptor < 0) throw new codes.ERR_INVALID_FD(descriptor);
  if (!fits) throw unsupported(`A ${what} on descriptor ${descriptor}`);
}

// Writes are synchronous, as Node's are to files, terminals and, on Linux, pipes.
const writingTo = (descriptor: Descriptor): object => ({
  decodeStrings: false,
  write(chunk: Exports, encoding: string, done: Callback): void {
    const asItIs = typeof chunk !== 'string' || encoding === 'utf8';
    outlet.write(descriptor, asItIs ? chunk : library('buffer').Buffer.from(chunk, encoding));
    done();
  },
  // As in Node, ending a pipe into the stream does not close it for everyone else.
  destroy(this: Exports, error: unknown, done: Callback): void {
    done(error);
    this._undestroy();
  },
});

provide('tty output', () => {
  class WriteStream extends library('stream').Writable {
    constructor(descriptor: Descriptor) {
      checkDescriptor(descriptor, isOutput(descriptor), 'tty.WriteStream');
      super(writingTo(descriptor));
      this.fd = descriptor;
      [this.columns, this.rows] = native.terminalSize(descriptor) ?? [];
      // Listening for a signal starts the network, which most scripts that print do not need.
      const watch = (name: unknown): void => {
        if (name !== 'resize') return;
        this.off('newListener', watch);
        process.on('SIGWINCH', () => this._refreshSize());
      };
      this.on('newListener', watch);
    }

    getWindowSize(): number[] {
      return [this.columns, this.rows];
    }

    _refreshSize(): void {
      const [columns, rows] = native.terminalSize(this.fd) ?? this.getWindowSize();
      if (columns === this.columns && rows === this.rows) return;
      Object.assign(this, { columns, rows }).emit('resize');
    }
  }
  const { getColorDepth, hasColors } = library('internal/tty');
  Object.assign(WriteStream.prototype, { isTTY: true, getColorDepth, hasColors });
  for (const name of ['cursorTo', 'moveCursor', 'clearLine', 'clearScreenDown']) {
    WriteStream.prototype[name] = function (...parameters: unknown[]) {
      return library('internal/readline/callbacks')[name](this, ...parameters);
    };
  }
  return { WriteStream };
});

const inputOptions = { fd: 0, readable: true, writable: false, manualStart: true };

provide('tty input', () => ({
  ReadStream: class ReadStream extends library('net').Socket {
    isRaw = false;
    rawMode: string | false = false;
    isTTY = true;

    constructor(descriptor: number, options?: object) {
      checkDescriptor(descriptor, descriptor === 0, 'tty.ReadStream');
      super({ ...inputOptions, readableHighWaterMark: 0, ...options });
    }

    setRawMode(given: unknown): this {
      const modes = [false, 'raw', 'io'] as const;
      const mode = typeof given === 'string' ? modes.indexOf(given as 'io') : Number(!!given);
      if (mode < 0)
        throw new codes.ERR_INVALID_ARG_VALUE('mode', given, "must be true, false, 'raw', or 'io'");
      const status = this._handle?.setRawMode(mode);
      if (status) this.emit('error', new errors.ErrnoException(status, 'setRawMode'));
      else Object.assign(this, { isRaw: mode > 0, rawMode: modes[mode] });
      return this;
    }
  },
}));

provide('tty', () => {
  const tty = { isatty };
  defineLazily(tty, 'tty input', ['ReadStream']);
  defineLazily(tty, 'tty output', ['WriteStream']);
  return tty;
});

export function outputStream(descriptor: Descriptor): Exports {
  const sink = sinks[descriptor];
  if (sink.stream) return sink.stream;
  const stream = isatty(descriptor)
    ? new (library('tty output').WriteStream)(descriptor)
    : new (library('stream').Writable)(writingTo(descriptor));
  const same = (): unknown => stream;
  sink.stream = Object.assign(stream, { fd: descriptor, _isStdio: true, ref: same, unref: same });
  stream.destroySoon = stream.destroy;
  return stream;
}

let input: Exports;

function openInput(): Exports {
  // A worker's is empty, unless its parent writes to it.
  if (settings.agent !== 0) return library('stream').Readable.from([], { objectMode: false });
  const stream = isatty(0)
    ? new (library('tty input').ReadStream)(0)
    : new (library('net').Socket)(inputOptions);
  // Pausing is how a script lets go of it, so that the process can end.
  const stopReading = (): void => {
    if (!stream._handle?.reading || stream.readableFlowing) return;
    stream._readableState.reading = stream._handle.reading = false;
    stream._handle.readStop();
  };
  stream._writableState.ended = true;
  return Object.assign(stream, { fd: 0 }).on('pause', () => process.nextTick(stopReading));
}

export function inputStream(): Exports {
  input ??= openInput();
  return input;
}
