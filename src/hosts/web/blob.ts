// The native half of Node's Blob, which both hosts use.
import { type Exports, library, provide, SafeMap } from '../library/index.ts';
import { type Callback, isNode, native } from '../native.ts';
import { once } from './jobs.ts';

const Status = { ended: 0, more: 1 } as const;

function concat(parts: (Uint8Array | ArrayBuffer)[]): ArrayBuffer {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.byteLength, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(ArrayBuffer.isView(part) ? part : new Uint8Array(part), offset);
    offset += part.byteLength;
  }
  return whole.buffer;
}

/** A blob's bytes. No script can reach the chunks, so blobs share them. */
export class BlobData {
  readonly #chunks: Uint8Array[];

  constructor(sources: (Uint8Array | BlobData)[]) {
    this.#chunks = sources.flatMap((source) => (#chunks in source ? source.#chunks : [source]));
  }

  slice(start: number, end: number): BlobData {
    const kept: Uint8Array[] = [];
    let offset = 0;
    for (const chunk of this.#chunks) {
      const part = chunk.subarray(Math.max(start - offset, 0), Math.max(end - offset, 0));
      if (part.length > 0) kept.push(part);
      offset += chunk.length;
    }
    return new BlobData(kept);
  }

  /** Node reads at once. A browser reads in another process, and answers in a task. */
  getReader(): object {
    let next = 0;
    // Node takes a step of its own to go from one chunk to the next.
    const pull = (done: Callback): unknown => {
      const step = next++;
      if (step >= this.#chunks.length * 2 - 1) return done(Status.ended);
      return done(Status.more, step % 2 === 0 ? this.#chunks[step / 2].slice().buffer : undefined);
    };
    return {
      pull: (done: Callback) =>
        isNode || next > 0 ? pull(done) : once(native.post(), () => pull(done)),
      setWakeup(): void {}, // it is for a source that has to be waited for
    };
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(concat(this.#chunks));
  }
}

export const cloneMethod: unique symbol = Symbol('messaging_clone_symbol');
export const restoreMethod: unique symbol = Symbol('messaging_deserialize_symbol');

/** A Blob or a File as JSON, in which form it can reach another agent. */
export interface BlobParts {
  bytes: string;
  /** Only a File has one. */
  name?: string;
}

/** Nothing unless it is a Blob. */
export function bytesOfBlob(value: Exports): Uint8Array<ArrayBuffer> | undefined {
  const handle = value?.[cloneMethod]?.().data?.handle;
  return handle instanceof BlobData ? handle.toBytes() : undefined;
}

export function describeBlob(object: Exports): BlobParts | undefined {
  const { handle, ...fields } = object[cloneMethod]?.().data ?? {};
  return handle instanceof BlobData ? { ...fields, bytes: handle.toBytes().toBase64() } : undefined;
}

export function copyBlob({ bytes, ...fields }: BlobParts): object {
  const copy =
    fields.name === undefined
      ? new (library('internal/blob').Blob)()
      : new (library('internal/file').File)([], '', { lastModified: 0 });
  copy[restoreMethod]({ ...fields, handle: new BlobData([Uint8Array.fromBase64(bytes)]) });
  return copy;
}

provide('binding:blob', () => {
  const stored = new SafeMap<string, unknown[]>();
  return {
    concat,
    createBlob: (sources: (Uint8Array | BlobData)[]) => new BlobData(sources),
    createBlobFromFilePath(path: string | Uint8Array): [BlobData, number] {
      let bytes: Uint8Array;
      try {
        bytes = library('fs').readFileSync(path);
      } catch {
        throw Object.assign(new TypeError('Unable to open file as blob'), {
          code: 'ERR_INVALID_ARG_VALUE',
        });
      }
      return [new BlobData([new Uint8Array(bytes)]), bytes.length];
    },
    storeDataObject: (id: string, ...blob: unknown[]) => stored.set(id, blob),
    getDataObject: (id: string) => stored.get(id),
    revokeObjectURL: (url: string) => stored.delete(url.slice('blob:nodedata:'.length)),
  };
});
