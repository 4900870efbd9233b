import { type Exports, library } from '../../library/index.ts';
import type { AbortSignal } from '../abort.ts';
import { fetchHost } from './host.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

export const encode = (text: string, encoding = 'utf8'): Bytes =>
  new Uint8Array(library('buffer').Buffer.from(text, encoding));
export const decode = (bytes: Bytes, encoding = 'utf8'): string =>
  library('buffer').Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(encoding);

export function join(chunks: Bytes[]): Bytes {
  if (chunks.length === 1) return chunks[0];
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** Whatever is sending a body. */
export interface Source {
  resume(): void;
  stop(): void;
}

const mostUnread = 64 * 1024;

/**
 * A body's bytes, which may still be on their way, for one reader. Web streams take milliseconds
 * to load, so none is made unless a script asks for it.
 */
export class Content {
  source: Source | undefined;
  #chunks: Bytes[] = [];
  #unread = 0;
  #ended = false;
  #failure: { reason: unknown } | undefined;
  #reader: (() => void) | undefined;
  readonly #signal: AbortSignal | undefined;

  /** Without `whole`, the bytes are still to come. */
  constructor(whole: Bytes | undefined, signal?: AbortSignal) {
    this.#signal = signal;
    this.#ended = whole !== undefined;
    if (whole?.length) this.#chunks.push(whole);
  }

  /** All of it, if it has all come and none has been read. */
  get whole(): Bytes | undefined {
    return this.#ended ? join(this.#chunks) : undefined;
  }

  /** Only for one that is whole. */
  copy(): Content {
    return new Content(this.whole, this.#signal);
  }

  /** Says whether it wants more. */
  add(bytes: Bytes): boolean {
    this.#chunks.push(bytes);
    this.#unread += bytes.length;
    this.#wake();
    return this.#reader !== undefined || this.#unread < mostUnread;
  }

  end(): void {
    this.#ended = true;
    this.#wake();
  }

  fail(reason: unknown): void {
    if (!this.#ended) this.#failure ??= { reason };
    this.#wake();
  }

  read(take: (bytes: Bytes) => void, reject: (reason: unknown) => void): void {
    const settle = (): void => {
      const failure = this.#fault();
      if (failure) reject(failure.reason);
      else if (this.#ended) take(join(this.#chunks));
      else this.#await(settle);
    };
    if (this.#ended && !this.#fault()) fetchHost.soon(settle);
    else settle();
  }

  toStream(): Exports {
    const pull = (controller: Exports): void => {
      const failure = this.#fault();
      const chunk = this.#chunks.shift();
      if (failure) {
        controller.error(failure.reason);
      } else if (chunk) {
        this.#unread -= chunk.length;
        controller.enqueue(chunk.slice()); // the stream takes the buffer, which a clone may share
      } else if (this.#ended) {
        controller.close();
        controller.byobRequest?.respond(0);
      } else {
        this.#await(() => pull(controller));
      }
    };
    const cancel = (): void => {
      this.#reader = undefined;
      this.source?.stop();
    };
    const { ReadableStream } = library('internal/webstreams/readablestream');
    return new ReadableStream({ type: 'bytes', pull, cancel });
  }

  #fault(): { reason: unknown } | undefined {
    return this.#signal?.aborted ? { reason: this.#signal.reason } : this.#failure;
  }

  #await(reader: () => void): void {
    this.#reader = reader;
    this.source?.resume();
  }

  #wake(): void {
    const reader = this.#reader;
    this.#reader = undefined;
    reader?.();
  }
}
