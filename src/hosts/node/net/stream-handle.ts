// What Node's `net` has under each socket. streams.cpp decides when each callback runs.
import { type Exports, library, primordials, SafeMap } from '../../library/index.ts';
import { toBytes } from '../../library/text.ts';
import { type Callback, getContext, native, setContext, settings } from '../../native.ts';
import { newAsyncId } from '../async-ids.ts';
import type { Status, StreamId } from './natives.ts';

// These three are in the order of their namesakes in streams.hpp and network.hpp.
const Event = {
  connected: 0,
  connection: 1,
  read: 2,
  readOn: 3,
  written: 4,
  shutDown: 5,
  closed: 6,
  signal: 7,
} as const;
export const Use = { bytes: 0, requests: 1, responses: 2 } as const;
export const Setting = {
  noDelay: 0,
  keepAlive: 1,
  keepIdle: 2,
  keepInterval: 3,
  keepCount: 4,
  typeOfService: 5,
  fileMode: 9,
  terminalMode: 10,
} as const;

/** How the library learns of a handle's last read and write. */
export const StreamField = {
  kBytesWritten: 0,
  kReadBytesOrError: 1,
  kArrayBufferOffset: 2,
  kLastWriteErr: 3,
} as const;
export const streamState: Int32Array = new Int32Array(new ArrayBuffer(16));

/** Something begun on a handle, to which the library adds `oncomplete`. */
export class Request {
  declare oncomplete: Callback | undefined;
  readonly #context = getContext();

  complete(...results: unknown[]): void {
    setContext(this.#context);
    this.oncomplete?.(...results);
  }
}

/** Takes a handle's bytes in place of its socket. Each call says whether it wants a drain. */
export interface Consumer {
  take(bytes: Uint8Array, size: number): boolean;
  goOn(): boolean;
}

const readSize = 64 * 1024;
const handles = new SafeMap<StreamId, StreamHandle>();
const { TypedArrayPrototypeSlice } = primordials;
let readBuffer: Uint8Array<ArrayBuffer> | undefined;
let interrupted: Consumer | undefined;
let onSignal: (signal: number) => void;

let hear: (stream: StreamId, event: number, value: number) => boolean;

/** Makes the agent's network, which a script that does not use it never pays for. */
export function startStreams(signalListener?: typeof onSignal): void {
  onSignal = signalListener ?? onSignal;
  if (readBuffer) return;
  readBuffer = new Uint8Array(readSize);
  native.startStreams(hear, readBuffer);
}

export class StreamHandle {
  declare onconnection: Callback;
  onread: Callback | undefined = undefined;
  reading = false;
  bytesRead = 0;
  bytesWritten = 0;
  consumer: Consumer | undefined = undefined;
  readonly id: StreamId;
  #context = getContext();
  #asyncId = newAsyncId();
  #referenced = true;
  #closing = false;
  #ownBuffer: Uint8Array | undefined;
  #connecting: Request | undefined;
  #shutting: Request | undefined;
  #writes: Request[] | undefined;
  #whenClosed: unknown;

  static {
    hear = (stream, event, value) => {
      let wantsDrain = false;
      if (event === Event.signal) onSignal(value);
      else if (event === Event.readOn) wantsDrain = (interrupted as Consumer).goOn();
      else if (event === Event.read)
        wantsDrain = (handles.get(stream) as StreamHandle).#read(value);
      else (handles.get(stream) as StreamHandle).#tell(event, value);
      setContext(undefined);
      return wantsDrain;
    };
  }

  constructor(_type?: number, accepted?: StreamId) {
    startStreams();
    this.id = accepted ?? native.createStream();
    handles.set(this.id, this);
  }

  get isStreamBase(): boolean {
    return true;
  }

  get fd(): number {
    return native.streamDescriptor(this.id);
  }

  get writeQueueSize(): number {
    return Math.max(native.unwrittenBytes(this.id), 0);
  }

  getAsyncId(): number {
    return this.#asyncId;
  }

  getProviderType(): number {
    return 0;
  }

  /** An HTTP agent is giving the socket to another request. */
  asyncReset(): void {
    this.#context = getContext();
    this.#asyncId = newAsyncId();
    native.reuseStream(this.id);
  }

  ref(): void {
    this.#referenced = true;
    native.setStreamReferenced(this.id, true);
  }

  unref(): void {
    this.#referenced = false;
    native.setStreamReferenced(this.id, false);
  }

  hasRef(): boolean {
    return this.#referenced && handles.has(this.id);
  }

  listen(backlog: number): Status {
    return native.listenOnStream(this.id, backlog | 0);
  }

  useUserBuffer(buffer: Uint8Array): void {
    this.#ownBuffer = buffer;
  }

  readStart(): Status {
    return native.readStream(this.id, this.#ownBuffer?.length ?? readSize);
  }

  readStop(): Status {
    return native.readStream(this.id, 0);
  }

  writeBuffer(_request: null, bytes: Uint8Array): Status | Request {
    return this.#wrote(native.writeStream(this.id, streamState, bytes, false));
  }

  writeUtf8String(_request: null, text: string): Status | Request {
    return this.#wrote(native.writeStream(this.id, streamState, text, false));
  }

  writeLatin1String(_request: null, text: string): Status | Request {
    return this.#wrote(native.writeStream(this.id, streamState, text, true));
  }

  writeAsciiString(request: null, text: string): Status | Request {
    return this.writeLatin1String(request, text);
  }

  writeUcs2String(request: null, text: string): Status | Request {
    return this.writeBuffer(request, toBytes(text, 'utf16le'));
  }

  /** Unless they are all buffers, each chunk is followed by its encoding. */
  writev(_request: null, given: Exports[], allBuffers: boolean): Status | Request {
    const chunks: Exports[] = [];
    for (let i = 0; i < given.length; i += allBuffers ? 1 : 2) {
      const encoding = typeof given[i] === 'string' ? given[i + 1] : 'utf8';
      const isLatin1 = encoding === 'latin1' || encoding === 'ascii';
      chunks.push(
        isLatin1 || encoding === 'utf8' ? given[i] : toBytes(given[i], encoding),
        isLatin1,
      );
    }
    return this.#wrote(native.writeStream(this.id, streamState, chunks));
  }

  shutdown(request: Request): Status {
    const status = native.shutDownStream(this.id);
    if (status === 0) this.#shutting = request;
    return status;
  }

  close(callback?: unknown): void {
    if (this.#closing) return;
    this.#closing = true;
    this.#whenClosed = callback;
    native.closeStream(this.id);
  }

  protected connectTo(request: Request, family: number, host: string, port: number): Status {
    const status = native.connectStream(this.id, family, host, port);
    if (status === 0) this.#connecting = request;
    return status;
  }

  protected set(setting: number, value: number | boolean): Status {
    return native.setStreamOption(this.id, setting, Number(value) | 0);
  }

  #wrote(status: Status): Status | Request {
    this.bytesWritten += streamState[StreamField.kBytesWritten];
    if (status <= 0) return status;
    const request = Object.assign(new Request(), { writeStatus: null });
    this.#writes ??= [];
    this.#writes.push(request);
    return request;
  }

  #read(size: number): boolean {
    const bytes = readBuffer as Uint8Array<ArrayBuffer>;
    if (size > 0) this.bytesRead += size;
    if (size > 0 && this.consumer) {
      interrupted = this.consumer;
      return interrupted.take(bytes, size);
    }
    setContext(this.#context);
    streamState[StreamField.kReadBytesOrError] = size;
    if (size < 0) {
      this.onread?.();
    } else if (this.#ownBuffer) {
      this.#ownBuffer.set(bytes.subarray(0, size));
      this.#ownBuffer = (this.onread?.() as Uint8Array | undefined) ?? this.#ownBuffer;
      if (this.reading && !this.#closing) this.readStart();
    } else {
      this.onread?.(TypedArrayPrototypeSlice(bytes, 0, size).buffer);
    }
    return false;
  }

  #tell(event: number, value: number): void {
    if (event === Event.connected) {
      const request = this.#connecting;
      this.#connecting = undefined;
      request?.complete(value, this, request, value === 0, value === 0);
    } else if (event === Event.written) {
      this.#writes?.shift()?.complete(value);
    } else if (event === Event.shutDown) {
      this.#shutting?.complete(value);
    } else if (event === Event.connection) {
      setContext(undefined);
      const accepted = new (this.constructor as typeof StreamHandle)(0, value);
      setContext(this.#context);
      this.onconnection(0, accepted);
    } else {
      handles.delete(this.id);
      setContext(this.#context);
      if (typeof this.#whenClosed === 'function') this.#whenClosed.call(this);
    }
  }
}

const warm: Record<string, boolean> = Object.create(null);

/** Node's first time through some code takes milliseconds, and so it does on the virtual clock. */
export function coldStart(path: string, milliseconds: number): void {
  if (!settings.simulated || warm[path]) return;
  warm[path] = true;
  native.block(milliseconds);
}

/** The number of one of libuv's errors, such as 'EINVAL'. */
export const errorNumber = (name: string): Status => library('binding:uv')[`UV_${name}`];
