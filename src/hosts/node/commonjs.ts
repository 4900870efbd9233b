// CommonJS. Loading goes through Module's own underscored members, since packages patch them.
import {
  apply,
  codes,
  type Exports,
  lacking,
  path,
  process,
  provide,
  SafeMap,
  unmetered,
  unsupported,
  validators,
} from '../library/index.ts';
import { nodeFacts } from '../library/stand-ins.ts';
import { type Callback, native } from '../native.ts';
import { fileUrl, isRelative, locateUrl } from '../web/file-urls.ts';
import { readSource } from '../web/files.ts';
import { type ModuleRecord, scriptOrModule, sourceModule } from '../web/modules.ts';
import { compiling } from '../web/stack.ts';
import { builtinName, loadBuiltin } from './builtins.ts';
import { packageOf } from './packages.ts';
import { globalPaths, nodeModulePaths, notFound, resolveRequire } from './resolve-require.ts';

export type Format = 'commonjs' | 'module' | undefined;

const wrapperNames = ['exports', 'require', 'module', '__filename', '__dirname'];
const parents = new WeakMap<Module, Module | null | undefined>();
const resolved = new SafeMap<string, string>();

/** What esm.ts does for CommonJS. It is handed in, as each of the two needs the other. */
export const esm = {} as {
  known(url: string): ModuleRecord | undefined;
  require(record: ModuleRecord, module: Module): void;
};

/** What a file's name and package make it, or undefined if only its syntax can tell. */
export function declaredFormat(file: string): Format {
  const extension = path.extname(file);
  if (/^\.[cm]?tsx?$/.test(extension)) throw unsupported(`TypeScript (${file})`);
  if (extension === '.cjs') return 'commonjs';
  if (extension === '.mjs') return 'module';
  const type = extension === '.js' || extension === '' ? packageOf(file)?.type : undefined;
  return type === 'commonjs' || type === 'module' ? type : undefined;
}

/** The wrapper function of a CommonJS file, or the record of an ES module. */
export function compileFile(
  file: string,
  text: string,
  format: Format,
  url = fileUrl(file),
): Callback | ModuleRecord {
  const compileScript = (): Callback => native.compileFunction(text, file, wrapperNames);
  if (format === 'commonjs') return unmetered(() => compiling(compileScript));
  return format === 'module' ? sourceModule(url, text) : scriptOrModule(compileScript, url, text);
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
  paths?: unknown,
): string[] {
  if (paths !== undefined && !Array.isArray(paths))
    throw new codes.ERR_INVALID_ARG_VALUE('options.paths', paths);
  if (isRelative(request)) return paths ?? [parent?.filename ? path.dirname(parent.filename) : '.'];
  return [...(paths?.flatMap(nodeModulePaths) ?? parent?.paths ?? []), ...globalPaths()];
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
  static builtinModules: readonly string[] = Object.freeze(nodeFacts.builtins);
  static isBuiltin = (name: string): boolean => builtinName(name) !== undefined;
  static createRequire = createRequire;
  /** A hint that programs give at start-up. Status 3 says that the cache is disabled. */
  static enableCompileCache = (): object => ({ status: 3 });
  static wrap = lacking('module.wrap');
  static Module: typeof Module = Module;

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

  static _resolveFilename = (
    request: string,
    parent?: Module | null,
    _isMain?: boolean,
    options?: Exports,
  ): string => {
    if (builtinName(request) !== undefined) return request;
    const file = unmetered(() =>
      resolveRequire(
        request,
        parent?.filename ?? undefined,
        lookupFolders(request, parent, options?.paths),
        Object.keys(Module._extensions),
      ),
    );
    if (file !== undefined) return file;
    const stack = requireStack(parent);
    const trail = stack.length > 0 ? `\nRequire stack:\n- ${stack.join('\n- ')}` : '';
    throw notFound(`Cannot find module '${request}'${trail}`, { requireStack: stack });
  };

  static _load = (request: string, parent?: Module | null, isMain = false): Exports => {
    if (request.startsWith('node:')) return loadBuiltin(request);
    const key = `${parent?.path}\0${request}`;
    const known = resolved.get(key);
    const file =
      known !== undefined && Module._cache[known]
        ? known
        : Module._resolveFilename(request, parent, isMain);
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
      .filter((end) => file.endsWith(end))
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

Module._extensions['.js'] = (module, file) =>
  module._compile(
    unmetered(() => readSource(file)),
    file,
    declaredFormat(file),
  );
Module._extensions['.json'] = (module, file) => {
  module.exports = unmetered(() => parseJson(file, readSource(file)));
};
Module._extensions['.node'] = lacking('A native add-on');

export function locateModule(module: Module, file: string): Module {
  module.filename = file;
  module.paths = nodeModulePaths(path.dirname(file));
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
    return Module._resolveFilename(request, module, false, options);
  }
  resolve.paths = (request: string): string[] | null =>
    builtinName(request) === undefined ? lookupFolders(request, module) : null;
  return Object.assign(require, {
    resolve,
    main: process.mainModule,
    extensions: Module._extensions,
    cache: Module._cache,
  });
}

function createRequire(from: Exports): Callback {
  const isUrl =
    typeof from === 'object' ? from?.protocol === 'file:' : `${from}`.startsWith('file:');
  if (!isUrl && !(typeof from === 'string' && path.isAbsolute(from))) {
    throw new codes.ERR_INVALID_ARG_VALUE(
      'filename',
      from,
      'must be a file URL object, file URL string, or absolute path string',
    );
  }
  const place: string = isUrl ? locateUrl(`${from}`).path : from;
  const file = place.endsWith('/') ? `${place}noop.js` : place;
  return makeRequire(locateModule(new Module(file), file));
}

provide('module', () => Module);
