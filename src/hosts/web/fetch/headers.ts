// https://fetch.spec.whatwg.org/#headers-class
import { apply } from '../../library/index.ts';
import type { Callback } from '../../native.ts';
import { isObject, shapeInterfaces, showAs, wrongType } from '../interfaces.ts';
import { constructing, executing, mistake } from './host.ts';

export type Header = [name: string, value: string];

export const isToken = (text: string): boolean => /^[\w!#$%&'*+.^`|~-]+$/.test(text);

/** The headers in the order they were added, with names in lower case. */
export let listOf: (headers: Headers) => Header[];
/** Makes headers that hold `list` unchecked, as a server sent it. */
export let headersFrom: (list: Header[], immutable: boolean) => Headers;
export let copyHeaders: (headers: Headers) => Headers;

const invalid = (method: string, part: string, text: string): TypeError =>
  mistake(
    `Headers.${method}: "${text}" is an invalid header ${part}.`,
    executing(method, 'Headers', `Invalid ${part}`),
  );

function nameFor(method: string, given: unknown): string {
  const name = `${given}`;
  if (!isToken(name)) throw invalid(method, 'name', name);
  return name.toLowerCase();
}

function headerFor(method: string, name: unknown, given: unknown): Header {
  const value = `${given}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\n\r\u0100-\uffff]/.test(value)) throw invalid(method, 'value', value);
  return [nameFor(method, name), value];
}

export class Headers {
  #list: Header[] = [];
  #immutable = false;

  static {
    listOf = (headers) => headers.#list;
    copyHeaders = (headers) => headersFrom(headers.#list, headers.#immutable);
    headersFrom = (list, immutable) => {
      const headers = new Headers();
      headers.#list = [...list];
      headers.#immutable = immutable;
      return headers;
    };
  }

  constructor(init: unknown = undefined) {
    if (init === undefined) return;
    if (!isObject(init)) throw wrongType('init', 'HeadersInit', init);
    for (const entry of Symbol.iterator in init ? init : Object.entries(init)) {
      const pair = isObject(entry) ? [...entry] : [];
      if (pair.length !== 2) {
        throw mistake(
          `Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`,
          constructing('Headers', 'Invalid value'),
        );
      }
      this.#list.push(headerFor('append', pair[0], pair[1]));
    }
  }

  append(name: unknown, value: unknown): void {
    this.#change('append', undefined, headerFor('append', name, value));
  }

  set(name: unknown, value: unknown): void {
    const header = headerFor('set', name, value);
    this.#change('set', header[0], header);
  }

  delete(name: unknown): void {
    this.#change('delete', nameFor('delete', name));
  }

  get(name: unknown): string | null {
    const values = this.#values(nameFor('get', name));
    return values.length > 0 ? values.join(', ') : null;
  }

  has(name: unknown): boolean {
    return this.#values(nameFor('has', name)).length > 0;
  }

  getSetCookie(): string[] {
    return this.#values('set-cookie');
  }

  entries(): IterableIterator<Header> {
    return this.#sorted().values();
  }

  keys(): IterableIterator<string> {
    return this.#sorted()
      .map(([name]) => name)
      .values();
  }

  values(): IterableIterator<string> {
    return this.#sorted()
      .map(([, value]) => value)
      .values();
  }

  forEach(callback: Callback, receiver: unknown = undefined): void {
    for (const [name, value] of this.#sorted()) apply(callback, receiver, [value, name, this]);
  }

  [Symbol.iterator](): IterableIterator<Header> {
    return this.#sorted().values();
  }

  #values(wanted: string): string[] {
    return this.#list.filter(([name]) => name === wanted).map(([, value]) => value);
  }

  #sorted(): Header[] {
    return [...new Set(this.#list.map(([name]) => name))].sort().flatMap((name) => {
      const values = this.#values(name);
      const shown = name === 'set-cookie' ? values : [values.join(', ')];
      return shown.map((value): Header => [name, value]);
    });
  }

  #change(method: string, removed: string | undefined, ...added: Header[]): void {
    if (this.#immutable)
      throw mistake('immutable', executing(method, 'Headers', 'Headers are immutable'));
    if (removed !== undefined) this.#list = this.#list.filter(([name]) => name !== removed);
    this.#list.push(...added);
  }
}

shapeInterfaces(Headers);
showAs(Headers, (headers) => Object.fromEntries(headers));
