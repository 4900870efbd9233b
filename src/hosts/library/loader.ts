// Loads the parts of Node's standard library that hold no scheduling, such as `events`, `assert`
// and `util`, and the npm packages that we use. The build lists them in tools/library.mts.
import { type Callback, native } from '../native.ts';

// biome-ignore lint/suspicious/noExplicitAny: Node's internal modules have no published types
export type Exports = any;

/** A line for each module: its id, offset and size. Unlike a table, text costs a context nothing. */
declare const LIBRARY_INDEX: string;

const index = LIBRARY_INDEX;
const uncurry = (method: Callback): Callback => Function.prototype.call.bind(method);
const [indexOf, slice] = [String.prototype.indexOf, String.prototype.slice].map(uncurry);
const modules: Record<string, { exports: Exports }> = Object.create(null);
const providers: Record<string, () => Exports> = Object.create(null);
const finishers: Record<string, (exports: Exports) => void> = Object.create(null);

/** What the library sees as `process`. The Node host makes it the real one. */
export const process: Exports = {};

/** The language's built-ins as they were before any script could patch them. */
export const primordials: Exports = Object.create(null);
compile('internal/per_context/primordials', ['primordials'])(primordials);

export const SafeMap: MapConstructor = primordials.SafeMap;
export const SafeSet: SetConstructor = primordials.SafeSet;
export const SafeWeakMap: WeakMapConstructor = primordials.SafeWeakMap;
export const apply: typeof Reflect.apply = Reflect.apply;

/** Keeps a promise's rejection from being reported. */
export function markHandled(promise: Promise<unknown>): void {
  primordials.PromisePrototypeThen(promise, undefined, () => {});
}

function placeOf(id: string): [offset: number, size: number] | undefined {
  const line = indexOf(index, `\n${id}\t`) as number;
  if (line < 0) return undefined;
  const offset = line + id.length + 2;
  const size = (indexOf(index, '\t', offset) as number) + 1;
  return [
    Number(slice(index, offset, size)),
    Number(slice(index, size, indexOf(index, '\n', size))),
  ];
}

function compile(id: string, parameters: string[]): Callback {
  const place = placeOf(id);
  if (!place) throw unsupported(`Node's module '${id}'`);
  return native.compileLibrary(`glassloop:${id}`, place[0], place[1], parameters);
}

/** The error for anything that a real host has and we do not. */
export function unsupported(what: string): Error {
  return Object.assign(new Error(`${what} is not supported by Glassloop`), {
    code: 'ERR_GLASSLOOP_UNSUPPORTED',
  });
}

/** A function, or a constructor, that says that it is not supported. */
export function lacking(what: string): Callback {
  // biome-ignore lint/complexity/useArrowFunction: it must be callable with `new`
  return function () {
    throw unsupported(what);
  };
}

/** Runs loading work, which costs no virtual time. */
export function unmetered<T>(work: () => T): T {
  native.pauseMeter();
  try {
    return work();
  } finally {
    native.resumeMeter();
  }
}

/**
 * Gives the library one of our own modules under Node's name for it, or `binding:NAME`. One that is
 * provided as `NAME for OTHER` is what the module OTHER alone gets.
 */
export function provide(id: string, make: () => Exports): void {
  providers[id] = make;
}

/** For a module that Node finishes from outside as it starts. */
export function afterLoading(id: string, finish: (exports: Exports) => void): void {
  finishers[id] = finish;
}

/** Whether `library` can load it. */
export function hasModule(id: string): boolean {
  return id in providers || placeOf(id) !== undefined;
}

const withheld: Record<string, unknown> = Object.create(null);

/** Takes a global from scripts. The library, which may load later, still has it. */
export function withholdGlobal(name: string): void {
  withheld[name] = Reflect.get(globalThis, name);
  Reflect.deleteProperty(globalThis, name);
}

export function library(id: string): Exports {
  const loaded = modules[id];
  if (loaded) return loaded.exports;
  const module = { exports: {} };
  modules[id] = module;
  try {
    unmetered(() => {
      const make = providers[id];
      if (make) {
        module.exports = make();
        return;
      }
      const { exports } = module;
      const require = (name: string): Exports =>
        library(hasModule(`${name} for ${id}`) ? `${name} for ${id}` : name.replace('node:', ''));
      const scope = {
        exports,
        require,
        module,
        process,
        internalBinding: (name: string) => require(`binding:${name}`),
        primordials,
        ...withheld,
      };
      apply(compile(id, primordials.ObjectKeys(scope)), undefined, primordials.ObjectValues(scope));
      finishers[id]?.(module.exports);
    });
  } catch (error) {
    delete modules[id];
    throw error;
  }
  return module.exports;
}

/** Defines properties that load their module when they are first read. */
export function defineLazily(target: object, id: string, keys: string[], enumerable = true): void {
  for (const key of keys) {
    const set = (value: unknown): void => {
      Reflect.defineProperty(target, key, {
        value,
        writable: true,
        configurable: true,
        enumerable,
      });
    };
    const get = (): unknown => {
      const value = library(id)[key];
      set(value);
      return value;
    };
    Object.defineProperty(target, key, { get, set, configurable: true, enumerable });
  }
}
