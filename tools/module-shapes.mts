// Describes what each of Node's modules exports, so that what Glassloop lacks can still be imported.
// src/hosts/library/shapes.ts reads the descriptions.
import { builtinModules } from 'node:module';
import { dataModule } from './library.mts';

/** A function is 0, data is wrapped in an array, and an object is the shapes of its members. */
type Shape = 0 | [data: unknown] | { [name: string]: Shape };

// These hold the state of the process that builds, and not constants.
const stateful = ['module', 'process', 'worker_threads'];
const isData = (value: unknown): boolean => ['boolean', 'number', 'string'].includes(typeof value);

/** Its enumerable members, and the methods that it has from a class. */
function memberNames(object: object): string[] {
  const names = Object.keys(object);
  if (typeof object === 'function') return names;
  for (let at = Object.getPrototypeOf(object); at && at !== Object.prototype; ) {
    const inherited = Object.entries(Object.getOwnPropertyDescriptors(at));
    names.push(...inherited.filter(([, { value }]) => value?.call).map(([name]) => name));
    at = Object.getPrototypeOf(at);
  }
  return names.filter((name) => name !== 'constructor');
}

function describe(object: object, depth: number, withData: boolean): Record<string, Shape> {
  const shape: Record<string, Shape> = {};
  for (const name of memberNames(object).filter((name) => name[0] !== '_')) {
    const value = Reflect.get(object, name);
    if (typeof value === 'function') shape[name] = 0;
    else if (!withData || value === null || value === undefined) continue;
    else if (isData(value) || /^(constants|codes)$/.test(name)) shape[name] = [value];
    else if (depth > 0 && typeof value === 'object')
      shape[name] = Array.isArray(value) ? 0 : describe(value, depth - 1, true);
  }
  return shape;
}

/** A library entry `shape:ID` for each public module that is not among those `taken` from Node. */
export function describeModules(taken: string[]): [id: string, source: string][] {
  process.removeAllListeners('warning');
  return builtinModules
    .map((name) => name.replace('node:', ''))
    .filter((id) => !taken.includes(id))
    .map((id) => {
      const exports = process.getBuiltinModule(`node:${id}`) as object;
      const shape = describe(exports, 1, !stateful.includes(id));
      return [`shape:${id}`, dataModule(shape)];
    });
}
