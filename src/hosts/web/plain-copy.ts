// The short way to clone a small message of plain objects, arrays and primitives, which is what
// most are. It runs none of the script's code, so it can give up at any point and leave no trace.
import { apply } from '../library/index.ts';
import { native } from '../native.ts';

export const notPlain: unique symbol = Symbol('not plain');

/** Past these V8's serializer is as quick. */
const most = { objects: 32, values: 256, valuesAsJson: 48, charactersAsJson: 1024 } as const;

const {
  getOwnPropertyDescriptor,
  getOwnPropertySymbols,
  is,
  keys,
  prototype: objectPrototype,
} = Object;
const { isArray, prototype: arrayPrototype } = Array;
const { toSpliced } = arrayPrototype;
const { stringify } = JSON;
const { isOrdinary, findShape } = native;

type Fields = Record<string, unknown>;

// An array that is laid out as one of these has no hole, no getter and nothing but its elements.
const integers = [0];
const doubles = [0.5];
const anything = [null];
const listShapes = 3;

// Nor need an object be searched if it is laid out as one that has been. These stand for the latest.
const records: Fields[] = [{}, {}, {}, {}];
const bare = {};
let strangers = 0;

// An object that comes twice must be one object in the copy too, which is left to V8.
const seen: (object | undefined)[] = new Array(most.objects).fill(undefined);
const found = { objects: 0, values: 0, characters: 0, onlyJson: true, onlyKnown: true };

function isPlain(value: unknown): boolean {
  if (++found.values > most.values) return false;
  if (typeof value === 'object') return value === null || isPlainObject(value);
  if (typeof value === 'string') found.characters += value.length;
  else if (typeof value === 'number') found.onlyJson &&= value - value === 0 && !is(value, -0);
  else if (typeof value === 'function' || typeof value === 'symbol') return false;
  else if (typeof value !== 'boolean') found.onlyJson = false;
  return true;
}

function isPlainObject(value: object): boolean {
  if (found.objects === most.objects) return false;
  for (let i = 0; i < found.objects; i++) if (seen[i] === value) return false;
  seen[found.objects++] = value;

  const shape = findShape(
    value,
    integers,
    doubles,
    anything,
    records[0],
    records[1],
    records[2],
    records[3],
  );
  if (shape < 0) return isPlainStranger(value as Fields);
  if (shape < listShapes) {
    const list = value as unknown[];
    for (let i = 0; i < list.length; i++) if (!isPlain(list[i])) return false;
    return true;
  }
  for (const key in value) if (!isPlain((value as Fields)[key])) return false;
  return true;
}

function isPlainStranger(value: Fields): boolean {
  if (!isOrdinary(value, objectPrototype) || 'toJSON' in value) return false;
  for (const key in value) {
    const field = getOwnPropertyDescriptor(value, key);
    // Assigning a key that the copy inherits, such as `__proto__`, might not define it.
    if (!field?.writable || key in objectPrototype || !isPlain(field.value)) return false;
  }
  found.onlyKnown = false;
  // Learning costs as much as a copy, and is in vain for a script that has many shapes.
  if (++strangers % 13 === 0) learn(value, strangers % records.length);
  return true;
}

function learn(value: Fields, place: number): void {
  const names = keys(value);
  // With more names, or with numbers, V8 may use a hash table, whose shape says nothing.
  if (names.length > 12 || names[0] < ':' || getOwnPropertySymbols(value).length > 0) return;
  const record = { ...value };
  for (const key in record) if (typeof record[key] !== 'number') record[key] = null;
  records[place] = record;
}

function survey(value: unknown): boolean {
  found.objects = found.values = found.characters = 0;
  found.onlyJson = found.onlyKnown = true;
  for (const _inherited in bare) return false;
  const plain = isPlain(value);
  for (let i = 0; i < found.objects; i++) seen[i] = undefined;
  return plain;
}

function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isArray(value)) {
    const list: unknown[] = apply(toSpliced, value, [0, 0]);
    for (let i = 0; i < list.length; i++) list[i] = copyOf(list[i]);
    return list;
  }
  // Spreading is the quickest way, but it would take a stranger's symbols too.
  const copy: Fields = found.onlyKnown ? { ...value } : {};
  if (found.onlyKnown && found.objects === 1) return copy;
  for (const key in value) {
    const item = (value as Fields)[key];
    if (!found.onlyKnown || typeof item === 'object') copy[key] = copyOf(item);
  }
  return copy;
}

export const plainCopy = (value: unknown): unknown => (survey(value) ? copyOf(value) : notPlain);

/** For another thread: text that parses to the value's clone, if there is such. */
export function plainJson(value: unknown): string | undefined {
  const fits =
    survey(value) &&
    found.onlyJson &&
    found.values <= most.valuesAsJson &&
    found.characters <= most.charactersAsJson &&
    !('toJSON' in anything);
  return fits ? stringify(value) : undefined;
}
