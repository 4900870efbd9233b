// process.stdout and process.stderr, made when a script first asks for one.
import { type Exports, library, unsupported } from '../library/index.ts';
import { type Callback, native } from '../native.ts';
import { type Descriptor, outlet, sinks } from '../web/console.ts';

function terminalMembers(stream: Exports, [columns, rows]: [number, number]): object {
  const { getColorDepth, hasColors } = library('internal/tty');
  const cursor = library('internal/readline/callbacks');
  const members: Exports = { isTTY: true, columns, rows, getColorDepth, hasColors };
  members.getWindowSize = () => [columns, rows];
  for (const name of ['cursorTo', 'moveCursor', 'clearLine', 'clearScreenDown']) {
    members[name] = (...parameters: unknown[]) => cursor[name](stream, ...parameters);
  }
  return members;
}

export function outputStream(descriptor: Descriptor): Exports {
  const sink = sinks[descriptor];
  if (sink.stream) return sink.stream;
  const stream = new (library('stream').Writable)({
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
  const size = native.terminalSize(descriptor);
  sink.stream = Object.assign(
    stream,
    { fd: descriptor, _isStdio: true },
    size && terminalMembers(stream, size),
  );
  return stream;
}

let input: Exports;

/** It exists so that `process` can be imported and inspected. */
export function inputStream(): Exports {
  input ??= new (library('stream').Readable)({
    read(): never {
      throw unsupported('Reading process.stdin');
    },
  });
  return input;
}
