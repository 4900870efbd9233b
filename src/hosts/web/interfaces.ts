// Gives our classes and functions the outward shape of a host's own.
import { codes, type Exports, inspect, types } from '../library/index.ts';
import { isNode, native } from '../native.ts';

/** Passed to the constructors that scripts may not call. */
export const internal: unique symbol = Symbol('internal');

export const customInspect: symbol = inspect.custom;

export function refuseConstruction(key: unknown): void {
  if (key === internal) return;
  throw isNode ? new codes.ERR_ILLEGAL_CONSTRUCTOR() : new TypeError('Illegal constructor');
}

export function requireArguments(given: number, first: string, second?: string): void {
  if (given >= (second ? 2 : 1)) return;
  const names = second ? [first, second] : [first];
  if (isNode) throw new codes.ERR_MISSING_ARGS(...names);
  throw new TypeError(
    `${names.length} argument${names.length > 1 ? 's' : ''} required, but only ${given} present.`,
  );
}

/** `place` is Chromium's way of naming the argument. */
export function wrongType(
  name: string,
  expected: string,
  value: unknown,
  place = `'${name}'`,
): Error {
  if (isNode) return new codes.ERR_INVALID_ARG_TYPE(name, expected, value);
  return new TypeError(`${place} is not of type '${expected}'.`);
}

/** For the messages of Node's C++, which follow no pattern. */
export function badArgument(message: string): Error {
  return Object.assign(new TypeError(message), { code: 'ERR_INVALID_ARG_TYPE' });
}

/** An object of a script's, of which nothing is known. */
export type AnyObject = Record<PropertyKey, Exports> & Iterable<unknown>;

export function isObject(value: unknown): value is AnyObject {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

/** A Web IDL dictionary argument. */
export function dictionary(value: unknown, name = 'options'): Exports {
  if (value === undefined || value === null) return Object.create(null);
  if (!isObject(value)) throw wrongType(name, 'object', value);
  return value;
}

const interfaceMark = native.privateSymbol('interface');

/** Whether an object is of one of our classes, or of a subclass. */
export function isPlatformObject(object: object): boolean {
  for (
    let at = Object.getPrototypeOf(object);
    at !== null && !types.isProxy(at);
    at = Object.getPrototypeOf(at)
  ) {
    if (at[interfaceMark]) return true;
  }
  return false;
}

/** Node's deep equality compares symbol keys, and so tells its objects apart by this one. */
export const comparable: unique symbol = Symbol('state');

/** Makes the members of each class enumerable, and tags its instances with its name. */
export function shapeInterfaces(...classes: { name: string; prototype: object }[]): void {
  for (const { name, prototype } of classes) {
    for (const key of Object.getOwnPropertyNames(prototype)) {
      if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
    }
    (prototype as AnyObject)[interfaceMark] = true;
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
}

export function defineConstants(
  target: { prototype: object },
  constants: Record<string, number>,
): void {
  for (const [name, value] of Object.entries(constants)) {
    Object.defineProperty(target, name, { value, enumerable: true });
    Object.defineProperty(target.prototype, name, { value, enumerable: true });
  }
}

/** Adds globals. As on the real hosts, constructors are not enumerable. */
export function expose(globals: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(globals)) {
    const enumerable = /^[a-z]/.test(name) && name !== 'console' && name !== 'process';
    Object.defineProperty(globalThis, name, {
      value,
      enumerable,
      writable: true,
      configurable: true,
    });
  }
}

/** Gives console.log something to show, since it cannot see private fields: a list of getters. */
export function showAs(
  target: { prototype: object },
  shown: string[] | ((instance: Exports) => object),
): void {
  function show(this: Exports, depth: number, options: Exports): string {
    const { name } = this.constructor;
    if (depth < 0) return `[${name}]`;
    const fields = Array.isArray(shown)
      ? Object.fromEntries(shown.map((key) => [key, this[key]]))
      : shown(this);
    const inner = { ...options, depth: options.depth === null ? null : depth };
    return `${name} ${inspect(fields, inner)}`;
  }
  Object.defineProperty(target.prototype, customInspect, {
    value: show,
    writable: true,
    configurable: true,
  });
}

/**
 * An object that gains many properties, or has one redefined, becomes a hash table. V8 undoes that
 * for a prototype that has been enumerated, each time it is made one again.
 */
export function keepFast(object: object): void {
  for (const _ in Object.create(object)) break;
  function Heir(): void {}
  Heir.prototype = object;
}
