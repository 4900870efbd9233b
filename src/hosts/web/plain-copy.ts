// The short way to clone a small message of plain objects, arrays and primitives, which is what
// most are. It runs none of the script's code, so it can give up at any point and leave no trace.
import { native } from '../native.ts';

export const notPlain: unique symbol = Symbol('not plain');

/** Past this many properties V8's serializer is as quick. */
const budget = 48;

const { getOwnPropertyDescriptor, getPrototypeOf, prototype: objectPrototype } = Object;
const { isArray } = Array;
const { isOrdinary } = native;

// An object that comes twice must be one object in the copy too, which is left to V8.
const seen: (object | undefined)[] = new Array(budget + 1).fill(undefined);
let objects = 0;
let properties = 0;

function copyOf(value: unknown): unknown {
  if (typeof value !== 'object') {
    return typeof value === 'function' || typeof value === 'symbol' ? notPlain : value;
  }
  if (value === null) return null;
  if (!isOrdinary(value)) return notPlain;
  const isList = isArray(value);
  if (isList ? value.length > budget : getPrototypeOf(value) !== objectPrototype) return notPlain;
  for (let i = 0; i < objects; i++) if (seen[i] === value) return notPlain;
  seen[objects++] = value;

  const copy = (isList ? [] : {}) as Record<string, unknown>;
  for (const key in value) {
    const field = getOwnPropertyDescriptor(value, key);
    // Assigning a key that the copy inherits, such as `__proto__`, might not define it.
    if (!field?.writable || key in copy || ++properties > budget) return notPlain;
    const item = copyOf(field.value);
    if (item === notPlain) return notPlain;
    copy[key] = item;
  }
  return isList && copy.length !== value.length ? notPlain : copy;
}

export function plainCopy(value: unknown): unknown {
  objects = properties = 0;
  const copy = copyOf(value);
  while (objects > 0) seen[--objects] = undefined;
  return copy;
}
