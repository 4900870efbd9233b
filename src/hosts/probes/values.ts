// A bounded view of the values that a probe was given. It runs none of the script's code: no
// getter, no proxy trap, no `toString`. Since a script can patch the built-ins, it uses only those
// that it took before the script ran.
import type { Natives, ProbeWatch } from '../native.ts';
import { type Loose, slice, unbound } from './built-ins.ts';

const most = { objects: 24, members: 12, characters: 120, keysWorthListing: 2000 } as const;

const { getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const { stringify } = JSON;
const { isArray } = Array;
const { isView } = ArrayBuffer;
const { hasOwn, is } = Object;
const toText = String;

const weakGet = unbound(WeakMap.prototype.get);
const weakSet = unbound(WeakMap.prototype.set);
const setHas = unbound(Set.prototype.has);
const stringValue = unbound(String.prototype.valueOf);
const dateValue = unbound(Date.prototype.getTime);
const getter = (prototype: object, key: string): Loose =>
  unbound(getOwnPropertyDescriptor(prototype, key)?.get as Loose);
const typedLength = getter(getPrototypeOf(Uint8Array.prototype) as object, 'length');
const regExpSource = getter(RegExp.prototype, 'source');

const collections = {
  isMap: {
    size: getter(Map.prototype, 'size'),
    entries: unbound(Map.prototype.entries),
    next: unbound(new Map().entries().next),
  },
  isSet: {
    size: getter(Set.prototype, 'size'),
    entries: unbound(Set.prototype.entries),
    next: unbound(new Set().entries().next),
  },
};

interface Known {
  id: number;
  /** The view that was last reported. */
  view: string;
  /** The step at which it was last reached. */
  visit: number;
  /** For an object so large that listing its keys at every step would cost too much. */
  keys: PropertyKey[] | undefined;
}

function ownValue(object: object, key: PropertyKey): unknown {
  const descriptor = getOwnPropertyDescriptor(object, key);
  return descriptor && hasOwn(descriptor, 'value') ? descriptor.value : undefined;
}

export class Viewer {
  readonly #native: Natives;
  readonly #watch: ProbeWatch;
  readonly #secrets: Set<string>;
  readonly #types: Record<string, number> = Object.create(null);
  readonly #known = new WeakMap<object, Known>();
  readonly #hosts = new WeakMap<object, boolean>();
  readonly #reached: object[] = Object.setPrototypeOf([], null);
  #lastId = 0;
  #visit = 0;

  constructor(native: Natives, watch: ProbeWatch, hostObjects: object[], secrets: string[]) {
    const shortestSecret = 12;
    this.#native = native;
    this.#watch = watch;
    this.#secrets = new Set(secrets.filter((secret) => secret.length >= shortestSecret));
    for (const object of hostObjects) this.hide(object);
    for (const [index, name] of native.typeNames().entries()) this.#types[name] = index;
  }

  hide(object: object): void {
    weakSet(this.#hosts, object, true);
  }

  beginStep(): void {
    this.#visit++;
    this.#reached.length = 0;
  }

  /** As JSON: a primitive's text, or a reference to an object. */
  value(value: unknown): string {
    if (typeof value === 'string') {
      if (value.length < 4096 && setHas(this.#secrets, value)) return '"(from the environment)"';
      return stringify(
        value.length > most.characters
          ? `${stringify(slice(value, 0, most.characters))}…`
          : stringify(value),
      );
    }
    if (typeof value === 'bigint')
      return value < 10n ** 100n && value > -(10n ** 100n) ? `"${value}n"` : '"(a huge bigint)"';
    if (typeof value === 'symbol') return stringify(toText(value));
    if (value === null || (typeof value !== 'object' && typeof value !== 'function')) {
      return is(value, -0) ? '"-0"' : `"${value}"`;
    }
    let known: Known | undefined = weakGet(this.#known, value);
    if (!known) {
      known = { id: ++this.#lastId, view: '', visit: 0, keys: undefined };
      weakSet(this.#known, value, known);
    }
    if (known.visit !== this.#visit && this.#reached.length < most.objects) {
      known.visit = this.#visit;
      this.#reached[this.#reached.length] = value as object;
    }
    return `{"ref":${known.id}}`;
  }

  /** As JSON: the objects that this step reached, nearest first, if they are new or have changed. */
  changedObjects(): string {
    let text = '';
    for (let i = 0; i < this.#reached.length; i++) {
      const known: Known = weakGet(this.#known, this.#reached[i]);
      const view = this.#view(this.#reached[i], known);
      if (view !== known.view) text += `${text && ','}"${known.id}":{${view}}`;
      known.view = view;
    }
    this.#reached.length = 0;
    return text && `{${text}}`;
  }

  #has(object: object, test: string): boolean {
    return this.#native.hasType(object, this.#types[test]);
  }

  #isHosts(object: object): boolean {
    const prototype = getPrototypeOf(object);
    if (weakGet(this.#hosts, object) === true) return true;
    if (prototype === null || this.#has(prototype, 'isProxy')) return false;
    let verdict: boolean | undefined = weakGet(this.#hosts, prototype);
    if (verdict === undefined) {
      verdict = this.#watch.isHostFunction(ownValue(prototype, 'constructor'));
      weakSet(this.#hosts, prototype, verdict);
    }
    return verdict;
  }

  #view(object: object, known: Known): string {
    if (this.#has(object, 'isProxy')) return '"type":"Proxy","opaque":true';
    if (typeof object === 'function') {
      const name = ownValue(object, 'name');
      return `"type":"Function","name":${stringify(typeof name === 'string' ? name : '')}`;
    }
    const type = `"type":${stringify(this.#native.constructorName(object))}`;
    if (isArray(object)) return type + this.#items(object, object.length);
    if (isView(object))
      return type + this.#items(object, this.#has(object, 'isDataView') ? 0 : typedLength(object));
    if (this.#isHosts(object)) return `${type},"opaque":true`;
    return type + (this.#slots(object) ?? this.#properties(object, known));
  }

  // What a built-in object keeps inside itself.
  #slots(object: object): string | undefined {
    const promise = this.#native.promiseDetails(object);
    if (promise) {
      const state = promise[0] === 0 ? 'pending' : promise[0] === 1 ? 'fulfilled' : 'rejected';
      return `,"state":"${state}"${promise.length > 1 ? `,"value":${this.value(promise[1])}` : ''}`;
    }
    if (this.#has(object, 'isMap')) return this.#entries(object, collections.isMap, true);
    if (this.#has(object, 'isSet')) return this.#entries(object, collections.isSet, false);
    if (this.#has(object, 'isStringObject')) return `,"value":${this.value(stringValue(object))}`;
    if (this.#has(object, 'isDate')) return `,"value":${this.value(dateValue(object))}`;
    if (this.#has(object, 'isRegExp')) return `,"value":${this.value(regExpSource(object))}`;
    if (this.#has(object, 'isNativeError')) return `,"value":${this.#member(object, 'message')}`;
    return undefined;
  }

  #member(object: object, key: PropertyKey): string {
    try {
      const descriptor = getOwnPropertyDescriptor(object, key);
      if (!descriptor) return '"(empty)"';
      return hasOwn(descriptor, 'value') ? this.value(descriptor.value) : '"(getter)"';
    } catch {
      return '"(uninitialised)"'; // an export of a module that has not run
    }
  }

  #items(list: object, size: number): string {
    let text = '';
    for (let i = 0; i < size && i < most.members; i++)
      text += `${text && ','}${this.#member(list, i)}`;
    return `,"size":${size},"items":[${text}]`;
  }

  #entries(
    collection: object,
    { size, entries, next }: typeof collections.isMap,
    hasKeys: boolean,
  ): string {
    const count = size(collection);
    const iterator = entries(collection);
    let text = '';
    for (let i = 0; i < count && i < most.members; i++) {
      const entry = next(iterator).value;
      text +=
        (text && ',') +
        (hasKeys ? `[${this.value(entry[0])},${this.value(entry[1])}]` : this.value(entry[0]));
    }
    return `,"size":${count},"${hasKeys ? 'entries' : 'items'}":[${text}]`;
  }

  #properties(object: object, known: Known): string {
    const keys = known.keys ?? ownKeys(object);
    if (keys.length > most.keysWorthListing) known.keys = keys;
    let text = '';
    for (let i = 0; i < keys.length && i < most.members; i++) {
      text += `${text && ','}[${stringify(slice(toText(keys[i]), 0, most.characters))},${this.#member(object, keys[i])}]`;
    }
    return `,"size":${keys.length},"properties":[${text}]`;
  }
}
