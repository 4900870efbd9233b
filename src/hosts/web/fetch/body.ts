// https://fetch.spec.whatwg.org/#body-mixin, for bodies that are read whole.
import { queueTask, TaskType } from '../../browser/tasks.ts';
import { lacking, library, SafeWeakMap, types, unsupported } from '../../library/index.ts';
import type { AbortSignal } from '../abort.ts';
import type { Headers } from './headers.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

export const encode = (text: string, encoding = 'utf8'): Bytes =>
  new Uint8Array(library('buffer').Buffer.from(text, encoding));
export const decode = (bytes: Bytes, encoding = 'utf8'): string =>
  library('buffer').Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(encoding);

/** A body's bytes, which may still be on their way. Clones share one. */
export class Content {
  bytes: Bytes | undefined;
  #failure: { reason: unknown } | undefined;
  readonly #signal: AbortSignal | undefined;
  readonly #readers: (() => void)[] = [];

  constructor(bytes: Bytes | undefined, signal?: AbortSignal) {
    this.bytes = bytes;
    this.#signal = signal;
  }

  arrive(bytes: Bytes): void {
    this.bytes = bytes;
    for (const reader of this.#readers.splice(0)) reader();
  }

  fail(reason: unknown): void {
    this.#failure = { reason };
    for (const reader of this.#readers.splice(0)) reader();
  }

  /** Chromium hands over even bytes that it has in a task. */
  read(take: (bytes: Bytes) => void, reject: (reason: unknown) => void): void {
    const settle = (): void => {
      if (this.#signal?.aborted) reject(this.#signal.reason);
      else if (this.#failure) reject(this.#failure.reason);
      else take(this.bytes as Bytes);
    };
    if (this.#signal?.aborted || this.#failure) settle();
    else if (this.bytes) queueTask(TaskType.fetch, settle);
    else this.#readers.push(settle);
  }
}

/** Takes what a script gives as a body, and notes its type among the headers. */
export function contentFrom(given: unknown, headers: Headers): Content | undefined {
  if (given === undefined || given === null) return undefined;
  if (types.isAnyArrayBuffer(given))
    return new Content(new Uint8Array(given as ArrayBuffer).slice());
  if (ArrayBuffer.isView(given)) {
    return new Content(new Uint8Array(given.buffer, given.byteOffset, given.byteLength).slice());
  }
  const isForm = Object.prototype.toString.call(given) === '[object URLSearchParams]';
  const type = isForm ? 'application/x-www-form-urlencoded' : 'text/plain';
  if (!headers.has('content-type')) headers.set('content-type', `${type};charset=UTF-8`);
  return new Content(encode(`${given}`));
}

interface Body {
  content: Content | undefined;
  used: boolean;
}

const bodies = new SafeWeakMap<object, Body>();

export function setContent(owner: object, content: Content | undefined): void {
  bodies.set(owner, { content, used: false });
}

export function bodyOf(owner: object): Body {
  const body = bodies.get(owner);
  if (!body) throw new TypeError('Illegal invocation');
  return body;
}

export function contentToClone(owner: object, kind: string): Content | undefined {
  const { content, used } = bodyOf(owner);
  if (!used) return content;
  throw new TypeError(`Failed to execute 'clone' on '${kind}': ${kind} body is already used`);
}

const textOf = (bytes: Bytes): string => decode(bytes).replace(/^\ufeff/, '');
const { parse } = JSON;

const readers: Record<string, (bytes: Bytes) => unknown> = {
  arrayBuffer: (bytes) => bytes.slice().buffer,
  bytes: (bytes) => bytes.slice(),
  json: (bytes) => parse(textOf(bytes)),
  text: textOf,
};

function consume(owner: object, method: string, kind: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const body = bodyOf(owner);
    if (body.used) {
      throw new TypeError(`Failed to execute '${method}' on '${kind}': body stream already read`);
    }
    const take = (bytes: Bytes): void => {
      try {
        resolve(readers[method](bytes));
      } catch (error) {
        reject(error);
      }
    };
    body.used = body.content !== undefined;
    if (body.content) body.content.read(take, reject);
    else take(new Uint8Array());
  });
}

export function defineBody({ name: kind, prototype }: { name: string; prototype: object }): void {
  const members = {
    get body(): null {
      if (bodyOf(this).content) throw unsupported(`${kind}.body, which is a ReadableStream,`);
      return null;
    },
    get bodyUsed(): boolean {
      return bodyOf(this).used;
    },
    blob: lacking(`${kind}.blob`),
    formData: lacking(`${kind}.formData`),
  };
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(members));
  for (const method of Object.keys(readers)) {
    Object.assign(prototype, {
      [method](): Promise<unknown> {
        return consume(this, method, kind);
      },
    });
  }
}
