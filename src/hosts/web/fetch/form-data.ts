// https://xhr.spec.whatwg.org/#interface-formdata, and its two encodings.
import { apply, type Exports, lacking, library } from '../../library/index.ts';
import type { Callback } from '../../native.ts';
import { bytesOfBlob } from '../blob.ts';
import { requireArguments, shapeInterfaces, showAs, wrongType } from '../interfaces.ts';
import { type Bytes, decode, encode, join } from './content.ts';

type Entry = [name: string, value: Exports];

const fileOf = (parts: unknown[], name: string, options: object): Exports =>
  new (library('internal/file').File)(parts, name, options);

function entryOf(...given: Exports[]): Entry {
  requireArguments(given.length, 'name', 'value');
  const [name, value, fileName] = given;
  const key = `${name}`.toWellFormed();
  if (!bytesOfBlob(value)) {
    if (given.length > 2) throw wrongType('value', 'Blob', value, 'parameter 2');
    return [key, `${value}`.toWellFormed()];
  }
  if (fileName === undefined && value[Symbol.toStringTag] === 'File') return [key, value];
  const { type, lastModified } = value;
  return [key, fileOf([value], `${fileName ?? 'blob'}`, { type, lastModified })];
}

export let isFormData: (value: object) => value is FormData;

export class FormData {
  #entries: Entry[] = [];

  static {
    isFormData = (value): value is FormData => #entries in value;
  }

  constructor(form: unknown = undefined) {
    if (form !== undefined) lacking('Making a FormData from a form')();
  }

  append(...entry: unknown[]): void {
    this.#entries.push(entryOf(...entry));
  }

  set(...given: unknown[]): void {
    const entry = entryOf(...given);
    const first = this.#entries.findIndex(([name]) => name === entry[0]);
    this.#entries = this.#entries.filter(([name]) => name !== entry[0]);
    this.#entries.splice(first < 0 ? this.#entries.length : first, 0, entry);
  }

  delete(name: unknown): void {
    this.#entries = this.#entries.filter((entry) => entry[0] !== `${name}`);
  }

  get(name: unknown): unknown {
    return this.#entries.find((entry) => entry[0] === `${name}`)?.[1] ?? null;
  }

  getAll(name: unknown): unknown[] {
    return this.#entries.filter((entry) => entry[0] === `${name}`).map((entry) => entry[1]);
  }

  has(name: unknown): boolean {
    return this.#entries.some((entry) => entry[0] === `${name}`);
  }

  entries(): IterableIterator<Entry> {
    return this.#entries.values().map(([name, value]): Entry => [name, value]);
  }

  keys(): IterableIterator<string> {
    return this.#entries.values().map(([name]) => name);
  }

  values(): IterableIterator<unknown> {
    return this.#entries.values().map(([, value]) => value);
  }

  forEach(callback: Callback, receiver: unknown = undefined): void {
    for (const [name, value] of this.#entries) apply(callback, receiver, [value, name, this]);
  }

  [Symbol.iterator](): IterableIterator<Entry> {
    return this.entries();
  }
}

shapeInterfaces(FormData);
showAs(FormData, (form) => Object.fromEntries(form));

const withReturns = (text: string): string => text.replace(/\r\n|\r|\n/g, '\r\n');
const quoted = (text: string): string => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;

export function toMultipart(form: FormData): { bytes: Bytes; type: string } {
  const parts = [...form].map(([name, value]) => {
    const head = `Content-Disposition: form-data; name=${quoted(withReturns(name))}`;
    if (typeof value === 'string') return encode(`${head}\r\n\r\n${withReturns(value)}\r\n`);
    const type = value.type || 'application/octet-stream';
    const start = encode(
      `${head}; filename=${quoted(value.name)}\r\nContent-Type: ${type}\r\n\r\n`,
    );
    return join([start, bytesOfBlob(value) as Bytes, encode('\r\n')]);
  });
  // It need not be random, only absent from the parts.
  const texts = parts.map((part) => library('buffer').Buffer.from(part.buffer));
  let boundary = '----formdata-glassloop-0';
  while (texts.some((text) => text.includes(boundary))) boundary += boundary.length % 10;
  const opening = encode(`--${boundary}\r\n`);
  return {
    bytes: join([...parts.flatMap((part) => [opening, part]), encode(`--${boundary}--\r\n`)]),
    type: `multipart/form-data; boundary=${boundary}`,
  };
}

function partOf(text: string): Entry {
  const end = text.indexOf('\r\n\r\n');
  const head = decode(encode(text.slice(0, Math.max(end, 0)), 'latin1'));
  const disposition = /^content-disposition:\s*form-data(.*)$/im.exec(head)?.[1] ?? '';
  const [name, fileName] = ['name', 'filename'].map((key) => {
    const found = new RegExp(`;\\s*${key}=(?:"([^"]*)"|([^;\\s]*))`, 'i').exec(disposition);
    return (found?.[1] ?? found?.[2])?.replace(/%(0A|0D|22)/gi, decodeURIComponent);
  });
  if (name === undefined) throw new TypeError('Failed to parse body as FormData.');
  const bytes = encode(text.slice(end + 4), 'latin1');
  if (fileName === undefined) return [name, decode(bytes)];
  const type = /^content-type:\s*(.*)$/im.exec(head)?.[1] ?? 'text/plain';
  return [name, fileOf([bytes], fileName, { type })];
}

export function parseForm(bytes: Bytes, type: string): FormData {
  const form = new FormData();
  const boundary = /^multipart\/form-data\s*;.*?\bboundary=(?:"([^"]+)"|([^;\s]+))/i.exec(type);
  let entries: Iterable<Entry>;
  if (boundary) {
    const parts = `\r\n${decode(bytes, 'latin1')}`.split(`\r\n--${boundary[1] ?? boundary[2]}`);
    if (!parts.pop()?.startsWith('--')) throw new TypeError('Failed to parse body as FormData.');
    entries = parts.slice(1).map(partOf);
  } else if (/^application\/x-www-form-urlencoded\s*(;|$)/i.test(type)) {
    entries = new (library('internal/url').URLSearchParams)(decode(bytes));
  } else {
    throw new TypeError(
      'Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".',
    );
  }
  for (const [name, value] of entries) form.append(name, value);
  return form;
}
