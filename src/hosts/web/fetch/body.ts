// https://fetch.spec.whatwg.org/#body-mixin
import { type Exports, library, SafeWeakMap, types } from '../../library/index.ts';
import { isNode } from '../../native.ts';
import { bytesOfBlob } from '../blob.ts';
import { isObject } from '../interfaces.ts';
import { type Bytes, Content, decode, encode, join } from './content.ts';
import { isFormData, parseForm, toMultipart } from './form-data.ts';
import type { Headers } from './headers.ts';
import { executing, mistake } from './host.ts';

const streams = (): Exports => library('internal/webstreams/readablestream');
const isStream = (value: unknown): boolean =>
  isObject(value) && value[Symbol.toStringTag] === 'ReadableStream';

export async function* chunksOf(stream: Exports): AsyncGenerator<Bytes> {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (!types.isUint8Array(next.value)) throw new TypeError('Received non-Uint8Array chunk');
    yield next.value;
  }
}

/** It is Content until a script asks for a stream, or gives one. */
export class Body {
  #content: Content | undefined;
  #stream: Exports;
  #used = false;

  constructor(content: Content | undefined, stream?: Exports) {
    this.#content = content;
    this.#stream = stream;
  }

  get used(): boolean {
    return this.#used || (!!this.#stream && library('stream').isDisturbed(this.#stream));
  }

  get unusable(): boolean {
    return this.used || !!this.#stream?.locked;
  }

  /** Its bytes, if they are all at hand. */
  get whole(): Bytes | undefined {
    return this.#content?.whole;
  }

  get stream(): Exports {
    if (this.#stream) return this.#stream;
    if (this.#used) {
      this.#stream = new Content(new Uint8Array()).toStream();
      this.#stream.getReader();
    } else {
      this.#stream = (this.#content as Content).toStream();
    }
    this.#content = undefined;
    return this.#stream;
  }

  clone(): Body {
    if (this.whole) return new Body(this.#content?.copy());
    const [kept, given] = this.stream.tee();
    this.#stream = kept;
    return new Body(undefined, given);
  }

  /** Moves it to another owner. */
  take(): Body {
    const taken = new Body(this.#content, this.#stream);
    this.#used = true;
    this.#content = this.#stream = undefined;
    return taken;
  }

  read(take: (bytes: Bytes) => void, reject: (reason: unknown) => void): void {
    this.#used = true;
    if (this.#content) this.#content.read(take, reject);
    else Array.fromAsync(chunksOf(this.#stream)).then((chunks) => take(join(chunks)), reject);
  }
}

async function* asBytes(chunks: AsyncIterable<unknown>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield new Uint8Array(library('buffer').Buffer.from(chunk));
}

/** Whether a script's body comes in pieces. Only Node takes any async iterable. */
export const isStreaming = (given: unknown): boolean =>
  isStream(given) || (isNode && isObject(given) && Symbol.asyncIterator in given);

function extract(given: Exports): { bytes: Bytes; type?: string } {
  if (types.isAnyArrayBuffer(given)) return { bytes: new Uint8Array(given).slice() };
  if (ArrayBuffer.isView(given))
    return { bytes: new Uint8Array(given.buffer, given.byteOffset, given.byteLength).slice() };
  if (isObject(given) && isFormData(given)) return toMultipart(given);
  const bytes = bytesOfBlob(given);
  if (bytes) return { bytes, type: given.type };
  const isForm = given[Symbol.toStringTag] === 'URLSearchParams';
  const type = isForm ? 'application/x-www-form-urlencoded' : 'text/plain';
  return { bytes: encode(`${given}`), type: `${type};charset=UTF-8` };
}

/** Takes what a script gives as a body, and notes its type among the headers. */
export function bodyFrom(given: Exports, headers: Headers): Body | undefined {
  if (given === undefined || given === null) return undefined;
  if (isStreaming(given)) {
    const stream = isStream(given) ? given : streams().ReadableStream.from(asBytes(given));
    const body = new Body(undefined, stream);
    if (body.unusable)
      throw new TypeError('Response body object should not be disturbed or locked');
    return body;
  }
  const { bytes, type } = extract(given);
  if (type && !headers.has('content-type')) headers.set('content-type', type);
  return new Body(new Content(bytes));
}

const bodies = new SafeWeakMap<object, Body | undefined>();

export function setBody(owner: object, body: Body | undefined): void {
  bodies.set(owner, body);
}

export function bodyOf(owner: object): Body | undefined {
  if (!bodies.has(owner)) throw new TypeError('Illegal invocation');
  return bodies.get(owner);
}

export function cloneBody(owner: object, kind: string): Body | undefined {
  const body = bodyOf(owner);
  if (!body?.unusable) return body?.clone();
  throw mistake(
    kind === 'Request' ? 'unusable' : 'Response.clone: Body has already been consumed.',
    executing('clone', kind, `${kind} body is already used`),
  );
}

const textOf = (bytes: Bytes): string => decode(bytes).replace(/^\ufeff/, '');
const { parse } = JSON;

const readers: Record<string, (bytes: Bytes, owner: Exports) => unknown> = {
  arrayBuffer: (bytes) => new Uint8Array(bytes).buffer,
  blob: (bytes, { headers }) => {
    const type = headers.get('content-type')?.replace(/;\s+/g, ';') ?? '';
    return new (library('internal/blob').Blob)([bytes], { type });
  },
  bytes: (bytes) => new Uint8Array(bytes),
  formData: (bytes, { headers }) => parseForm(bytes, headers.get('content-type') ?? ''),
  json: (bytes) => parse(textOf(bytes)),
  text: textOf,
};

function consume(owner: object, method: string, kind: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const body = bodyOf(owner);
    if (body?.unusable) {
      throw mistake(
        'Body is unusable: Body has already been read',
        executing(method, kind, `body stream ${body.used ? 'already read' : 'is locked'}`),
      );
    }
    const take = (bytes: Bytes): void => {
      try {
        resolve(readers[method](bytes, owner));
      } catch (error) {
        reject(error);
      }
    };
    if (body) body.read(take, reject);
    else take(new Uint8Array());
  });
}

export function defineBody({ name: kind, prototype }: { name: string; prototype: object }): void {
  const members = {
    get body(): unknown {
      return bodyOf(this)?.stream ?? null;
    },
    get bodyUsed(): boolean {
      return bodyOf(this)?.used ?? false;
    },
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
