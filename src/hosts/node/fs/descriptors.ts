// Open files: reading, writing and closing them, one by one or in a single trip to the pool.
import { type Exports, library, primordials, validators } from '../../library/index.ts';
import { bytesOf, longestString, toBytes, tooLong } from '../../library/text.ts';
import { Errno, systemError } from './errors.ts';
import { Action, type Count, type Failure, type Operand, type Path } from './natives.ts';
import {
  type Call,
  nameDescriptor,
  perform,
  type Request,
  status,
  usePromises,
  usualError,
} from './requests.ts';

export function descriptorOf(value: unknown): number {
  if (typeof value !== 'number' || (value | 0) !== value || value < 0)
    validators.validateInt32(value, 'fd', 0);
  return (value as number) | 0;
}

const same = (outcome: unknown): unknown => outcome;

const openFile: Call = {
  action: Action.open,
  syscall: 'open',
  value: (descriptor, _, path) => nameDescriptor(descriptor, path),
};
const openHandle: Call = {
  ...openFile,
  value: (descriptor, _, path) => new FileHandle(nameDescriptor(descriptor, path)),
};
const closeFile: Call = { action: Action.close, syscall: 'close' };
const readSome: Call = { action: Action.read, syscall: 'read', value: same };
const writeSome: Call = {
  action: Action.write,
  syscall: 'write',
  value: same,
  recover(errno: number, context: object | undefined) {
    if (!context) throw systemError(errno, 'write');
    Object.assign(context, { errno, syscall: 'write' });
  },
};
const readText: Call = {
  action: Action.readText,
  syscall: 'read',
  name: 'readFile',
  value: same,
  recover(failure: Failure, _, file) {
    throw failure.errno === Errno.EFBIG ? tooLong() : usualError('read', failure, file);
  },
};
const readWhole: Call = {
  action: Action.readFile,
  syscall: 'read',
  name: 'readFile',
  value: (outcome, _, path) =>
    typeof outcome === 'number' ? nameDescriptor(outcome, path) : outcome,
};
const writeWhole: Call = { action: Action.writeFile, syscall: 'write', name: 'writeFile' };
const appendWhole: Call = { ...writeWhole, name: 'appendFile' };
const appendFlag = 0o2000;

const writing = (flags: number): Call => (flags & appendFlag ? appendWhole : writeWhole);

const positionOf = (position: unknown): Count =>
  typeof position === 'bigint' || Number.isSafeInteger(position) ? (position as Count) : -1;

const canShrink = (view: Exports): boolean => view?.buffer?.resizable === true;

/**
 * A buffer that a script shrinks gives its memory back to the system, even while a request has
 * it. So a request gets a copy of one that could.
 */
function transfer(
  call: Call,
  request: Request,
  context: unknown,
  descriptor: unknown,
  data: Exports,
  position: unknown,
  offset?: number,
  length?: number,
): unknown {
  let operand: Operand = data;
  let action = call;
  if (request !== undefined && (Array.isArray(data) ? data.some(canShrink) : canShrink(data))) {
    const views: Uint8Array[] = Array.isArray(data)
      ? data.map((view) => bytesOf(view))
      : [bytesOf(data, offset, (offset as number) + (length as number))];
    const copies = views.map((view) => view.slice());
    const copyBack = (count: number): number => {
      views.forEach((view, index) => {
        if (view.length > 0) view.set(copies[index]);
      });
      return count;
    };
    operand = copies;
    if (call === readSome) action = { ...call, value: copyBack };
  }
  const file = descriptorOf(descriptor);
  return perform(action, request, context, file, operand, positionOf(position), offset, length);
}

export class FileHandle {
  fd: number;

  constructor(descriptor: number) {
    this.fd = descriptor;
  }

  close(): Promise<void> {
    const descriptor = this.releaseFD();
    return descriptor < 0
      ? primordials.PromiseReject(systemError(Errno.EBADF, 'close'))
      : perform(closeFile, usePromises, undefined, descriptor);
  }

  closeSync(): void {
    perform(closeFile, undefined, undefined, this.releaseFD());
  }

  releaseFD(): number {
    const descriptor = this.fd;
    this.fd = -1;
    return descriptor;
  }

  getAsyncId(): number {
    return 0;
  }
}

class ReadFileJob {
  declare ondone: (error: unknown, bytes?: Uint8Array, descriptor?: number, size?: number) => void;
  readonly #flags: number;
  readonly #limit: number;

  constructor(_path: Path, flags: number, limit: number) {
    this.#flags = flags;
    this.#limit = limit;
  }

  run(path: Path): void {
    perform(readWhole, this, undefined, path, undefined, this.#flags, 0o666, this.#limit);
  }

  oncomplete(error: unknown, outcome?: unknown): void {
    if (error) this.ondone(error);
    else if (typeof outcome === 'number') this.ondone(null, undefined, outcome, status.numbers[8]);
    else this.ondone(null, library('buffer').Buffer.from(outcome), -1);
  }
}

class WriteFileJob {
  declare ondone: (error: unknown) => void;
  readonly run: (path: Path) => void;

  constructor(_path: Path, flags: number, mode: number, data: ArrayBufferView) {
    const bytes = canShrink(data) ? bytesOf(data).slice() : data;
    this.run = (path) => perform(writing(flags), this, undefined, path, bytes, flags, mode);
  }

  oncomplete(error: unknown): void {
    this.ondone(error);
  }
}

const fileOf = (file: Path | number): Path | number =>
  typeof file === 'number' ? descriptorOf(file) : file;

export const descriptors = {
  FileHandle,
  ReadFileJob,
  WriteFileJob,
  open: (path: Path, flags: number, mode: number, request?: Request) =>
    perform(openFile, request, undefined, path, undefined, flags, mode),
  openFileHandle: (path: Path, flags: number, mode: number, request?: Request) =>
    perform(openHandle, request, undefined, path, undefined, flags, mode),
  close: (descriptor: unknown, request?: Request) =>
    perform(closeFile, request, undefined, descriptorOf(descriptor)),
  read: (
    descriptor: unknown,
    buffer: ArrayBufferView,
    offset: number,
    length: number,
    position: unknown,
    request?: Request,
  ) => transfer(readSome, request, undefined, descriptor, buffer, position, offset, length),
  readBuffers: (descriptor: unknown, buffers: unknown[], position: unknown, request?: Request) =>
    transfer(readSome, request, undefined, descriptor, buffers, position),
  writeBuffer: (
    descriptor: unknown,
    buffer: ArrayBufferView,
    offset: number,
    length: number,
    position: unknown,
    request?: Request,
    context?: object,
  ) => transfer(writeSome, request, context, descriptor, buffer, position, offset, length),
  writeBuffers: (descriptor: unknown, buffers: unknown[], position: unknown, request?: Request) =>
    transfer(writeSome, request, undefined, descriptor, buffers, position),
  writeString(
    descriptor: unknown,
    text: string,
    position: unknown,
    encoding: string | undefined,
    request?: Request,
    context?: object,
  ): unknown {
    const plain = encoding === 'utf8' || !library('buffer').Buffer.isEncoding(encoding);
    // A request's bytes are in a buffer, where the memory limit counts them.
    const data = plain && !request ? text : [toBytes(text, plain ? 'utf8' : encoding)];
    return transfer(writeSome, request, context, descriptor, data, position);
  },
  readFileUtf8: (file: Path | number, flags: number) =>
    perform(readText, undefined, undefined, fileOf(file), undefined, flags, 0o666, longestString),
  writeFileUtf8: (file: Path | number, text: string, flags: number, mode: number) =>
    perform(writing(flags), undefined, undefined, fileOf(file), text, flags, mode),
};
