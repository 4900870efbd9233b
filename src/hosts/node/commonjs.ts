// CommonJS. Loading goes through Module's own underscored members, since packages patch them.
import {
  apply,
  codes,
  type Exports,
  lacking,
  path,
  process,
  SafeMap,
  unmetered,
  unsupported,
  validators,
} from '../library/index.ts';
import { type Callback, native } from '../native.ts';
import { fileUrl, hasScheme, isRelative, locateUrl } from '../web/file-urls.ts';
import { readSource } from '../web/files.ts';
import { type ModuleRecord, scriptOrModule, sourceModule } from '../web/modules.ts';
import { compiling } from '../web/stack.ts';
import { builtinName, loadBuiltin } from './builtins.ts';
import { hasHooks, type Loaded, loadWithHooks, resolveWithHooks } from './module-hooks.ts';
import { packageOf } from './packages.ts';
import { findPath, globalPaths, nodeModulePaths, notFound, resolveOwn } from './resolve-require.ts';
import { stripTypes } from './typescript.ts';

/** By Node's names. Plain `typescript`, like undefined, leaves it to the syntax. */
export type Format =
  'commonjs' | 'module' | `${'commonjs-' | 'module-' | ''}typescript` | undefined;

const wrapperNames = ['exports', 'require', 'module', '__filename', '__dirname'];
const wrapper = [`(function (${wrapperNames.join(', ')}) { `, '\n});'];
const plainWrapping = wrapper.join('');
const parents = new WeakMap<Module, Module | null | undefined>();
const resolved = new SafeMap<string, string>();

/** What esm.ts does for CommonJS. It is handed in, as each of the two needs the other. */
export const esm = {} as {
  known(url: string): ModuleRecord | undefined;
  require(record: ModuleRecord, module: Module): void;
};

function refuseTestFramework(file: string): void {
  const name = /\/node_modules\/(jest|jest-cli|@jest\/globals|vitest)\//.exec(file)?.[1];
  if (!name) return;
  const error = unsupported(
    `${name === 'vitest' ? 'Vitest' : 'Jest'}, which needs child processes,`,
  );
  error.message += '. Tests for node:test, mocha and tape do run';
  throw error;
}

/** What a file's name and package make it, or undefined if only its syntax can tell. */
export function declaredFormat(file: string): Format {
  refuseTestFramework(file);
  const [, letter, language] = /^(?:\.([cm]?)([jt]s))?$/.exec(path.extname(file)) ?? ['', 'other'];
  const type = letter ? { c: 'commonjs', m: 'module' }[letter] : packageOf(file)?.type;
  const known = type === 'commonjs' || type === 'module' ? type : undefined;
  if (language !== 'ts') return known;
  return known ? `${known}-typescript` : 'typescript';
}

/** The wrapper function of a CommonJS file, or the record of an ES module. */
export function compileFile(
  file: string,
  written: string,
  format: Format,
  url = fileUrl(file),
): Callback | ModuleRecord {
  const text = format?.endsWith('typescript') ? stripTypes(written, file) : written;
  if (format?.startsWith('module')) return sourceModule(url, text, written);
  const compileScript = (): Callback =>
    Module.wrap('') === plainWrapping
      ? native.compileFunction(text, file, wrapperNames, written)
      : (native.compileScript(Module.wrap(text.replace(/^#!/, '//')), file)() as Callback);
  if (format?.startsWith('commonjs')) return unmetered(() => compiling(compileScript));
  return scriptOrModule(compileScript, url, text, written);
}

export function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(`${file}: ${(error as Error).message}`);
  }
}

function requireStack(from: Module | null | undefined): string[] {
  return from ? [from.filename ?? from.id, ...requireStack(parents.get(from))] : [];
}

function lookupFolders(
  request: string,
  parent: Module | null | undefined,
  paths: unknown,
): string[] {
  if (paths === undefined) return Module._resolveLookupPaths(request, parent) ?? [];
  if (!Array.isArray(paths)) throw new codes.ERR_INVALID_ARG_VALUE('options.paths', paths);
  for (const folder of paths) {
    if (typeof folder !== 'string')
      throw new codes.ERR_INVALID_ARG_TYPE('paths', 'array of strings', paths);
  }
  if (isRelative(request)) return paths;
  return [...paths.flatMap((folder) => Module._nodeModulePaths(folder)), ...globalPaths()];
}

function resolveFile(
  request: string,
  parent: Module | null | undefined,
  isMain: boolean,
  options?: unknown,
): string {
  if (!hasHooks('resolve')) return Module._resolveFilename(request, parent, isMain, options);
  const parentUrl = parent?.filename ? urlOf(parent.filename) : undefined;
  const url = resolveWithHooks('require', request, parentUrl, (wanted, from) => {
    const asker =
      from === parentUrl ? parent : locateModule(new Module(fileOf(from)), fileOf(from));
    const file = Module._resolveFilename(wanted, asker, isMain, options);
    return builtinName(file) === undefined ? fileUrl(file) : `node:${builtinName(file)}`;
  });
  return fileOf(url);
}

// A hook may make up a URL that is no file, which then stands in for the module's path.
const fileOf = (url: string): string => (url.startsWith('file:') ? locateUrl(url).path : url);
const urlOf = (file: string): string => (hasScheme(file) ? file : fileUrl(file));

/** A file's text and format, as no hook has changed them. */
export function readModule(url: string): Loaded {
  const file = fileOf(url);
  return {
    source: readSource(file),
    format: file.endsWith('.json') ? 'json' : declaredFormat(file),
  };
}

function loadSource(module: Module, file: string, read: typeof readModule): void {
  const { source, format } = hasHooks('load')
    ? loadWithHooks('require', urlOf(file), read)
    : unmetered(() => read(file));
  if (format === 'json') module.exports = unmetered(() => parseJson(file, source));
  else module._compile(source, file, format as Format);
}

export class Module {
  id: string;
  path: string;
  exports: Exports = {};
  filename: string | null = null;
  loaded = false;
  children: Module[] = [];
  paths: string[] = [];

  static _cache: Record<string, Module | undefined> = Object.create(null);
  static _extensions: Record<string, (module: Module, file: string) => void> = Object.create(null);
  static _nodeModulePaths = nodeModulePaths;
  /** It is here to be cleared, as packages do. We keep nothing in it. */
  static _pathCache: object = Object.create(null);
  static wrapper: string[] = wrapper;
  static wrap = (text: string): string => Module.wrapper[0] + text + Module.wrapper[1];

  constructor(id = '', parent?: Module | null) {
    this.id = id;
    this.path = path.dirname(id);
    parents.set(this, parent);
    parent?.children?.push(this);
  }

  get parent(): Module | null | undefined {
    return parents.get(this);
  }

  set parent(parent: Module | null | undefined) {
    parents.set(this, parent);
  }

  get isPreloading(): boolean {
    return false;
  }

  static _resolveLookupPaths = (request: string, parent?: Module | null): string[] | null => {
    if (builtinName(request) !== undefined) return null;
    if (isRelative(request)) return [parent?.filename ? path.dirname(parent.filename) : '.'];
    return [...(parent?.paths ?? []), ...globalPaths()];
  };

  static _findPath = (request: string, folders?: string[], _isMain?: boolean): string | false =>
    findPath(request, folders ?? [], Object.keys(Module._extensions)) ?? false;

  static _resolveFilename = (
    request: string,
    parent?: Module | null,
    isMain?: boolean,
    options?: Exports,
  ): string => {
    if (builtinName(request) !== undefined) return request;
    const file = unmetered(
      () =>
        resolveOwn(request, parent?.filename ?? undefined, Object.keys(Module._extensions)) ??
        Module._findPath(request, lookupFolders(request, parent, options?.paths), isMain),
    );
    if (file) return file;
    const stack = requireStack(parent);
    const trail = stack.length > 0 ? `\nRequire stack:\n- ${stack.join('\n- ')}` : '';
    throw notFound(`Cannot find module '${request}'${trail}`, { requireStack: stack });
  };

  static _load = (request: string, parent?: Module | null, isMain = false): Exports => {
    if (request.startsWith('node:') && !hasHooks('resolve')) return loadBuiltin(request);
    const key = `${parent?.path}\0${request}`;
    const known = resolved.get(key);
    const file =
      known !== undefined && Module._cache[known] ? known : resolveFile(request, parent, isMain);
    const cached = Module._cache[file];
    if (!cached && builtinName(file) !== undefined) return loadBuiltin(file);
    resolved.set(key, file);
    if (!cached) return loadNew(file, parent, isMain, (module) => module.load(file));
    // CommonJS may meet itself half loaded. An ES module may not, and `require` says so.
    const record = cached.loaded ? undefined : esm.known(fileUrl(file));
    if (record) esm.require(record, cached);
    if (parent?.children && !parent.children.includes(cached)) parent.children.push(cached);
    return cached.exports;
  };

  require(id: string): Exports {
    validators.validateString(id, 'id');
    if (id === '') throw new codes.ERR_INVALID_ARG_VALUE('id', id, 'must be a non-empty string');
    return Module._load(id, this);
  }

  load(file: string): void {
    locateModule(this, file);
    // The longest registered extension wins, so that `.test.js` can have its own.
    const extension = Object.keys(Module._extensions)
      .filter((end) => path.basename(file).slice(1).endsWith(end))
      .sort((a, b) => b.length - a.length)[0];
    Module._extensions[extension ?? '.js'](this, file);
  }

  _compile(text: string, file: string, format?: Format): unknown {
    const compiled = esm.known(fileUrl(file)) ?? compileFile(file, text, format);
    return typeof compiled === 'function'
      ? runWrapper(this, compiled)
      : esm.require(compiled, this);
  }
}

Module._extensions['.js'] = (module, file) => loadSource(module, file, readModule);
Module._extensions['.json'] = (module, file) =>
  loadSource(module, file, (url) => ({ source: readSource(fileOf(url)), format: 'json' }));
Module._extensions['.node'] = lacking('A native add-on');

export function locateModule(module: Module, file: string): Module {
  module.filename = file;
  module.paths = Module._nodeModulePaths(path.dirname(file));
  return module;
}

export function runWrapper(module: Module, wrapper: Callback): unknown {
  const file = module.filename ?? module.id;
  const call = (): unknown =>
    apply(wrapper, module.exports, [
      module.exports,
      makeRequire(module),
      module,
      file,
      path.dirname(file),
    ]);
  // A package's top level is mostly V8 compiling it, which is not the script's work.
  return file.includes('/node_modules/') && module !== process.mainModule
    ? unmetered(call)
    : call();
}

/** Makes a module, and forgets it again if `load` throws. */
export function loadNew(
  file: string,
  parent: Module | null | undefined,
  isMain: boolean,
  load: (module: Module) => void,
): Exports {
  const module = new Module(file, parent);
  if (isMain) {
    module.id = '.';
    process.mainModule = module;
  }
  Module._cache[file] = module;
  try {
    load(module);
    module.loaded = true;
  } finally {
    if (!module.loaded) {
      delete Module._cache[file];
      if (parent?.children) parent.children = parent.children.filter((child) => child !== module);
    }
  }
  return module.exports;
}

export function makeRequire(module: Module): Callback {
  function require(id: string): unknown {
    return module.require(id);
  }
  function resolve(request: string, options: unknown): string {
    validators.validateString(request, 'request');
    return resolveFile(request, module, false, options);
  }
  resolve.paths = (request: string): string[] | null => {
    validators.validateString(request, 'request');
    return Module._resolveLookupPaths(request, module);
  };
  return Object.assign(require, {
    resolve,
    main: process.mainModule,
    extensions: Module._extensions,
    cache: Module._cache,
  });
}
