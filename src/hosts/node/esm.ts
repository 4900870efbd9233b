// ES modules on Node, and their meeting with CommonJS.
import {
  codes,
  type Exports,
  library,
  markHandled,
  path,
  SafeMap,
  SafeSet,
  unmetered,
} from '../library/index.ts';
import { type ModuleId, native, settings } from '../native.ts';
import { fileUrl, hasScheme, locateUrl, readDataUrl } from '../web/file-urls.ts';
import { readSource } from '../web/files.ts';
import { isObject } from '../web/interfaces.ts';
import { queueCallback, Role } from '../web/jobs.ts';
import {
  attribute,
  evaluateSynthetic,
  instantiate,
  loadGraph,
  type ModuleRecord,
  records,
  Status,
  sourceModule,
  syntheticModule,
} from '../web/modules.ts';
import { loadBuiltin } from './builtins.ts';
import {
  compileFile,
  declaredFormat,
  esm,
  type Format,
  locateModule,
  Module,
  parseJson,
  readModule,
} from './commonjs.ts';
import { hasHooks, loadWithHooks, resolveWithHooks } from './module-hooks.ts';
import { resolveUrl } from './resolve-import.ts';
import { isTypeScript, stripTypes } from './typescript.ts';

const byUrl = new SafeMap<string, ModuleRecord>();
const resolved = new SafeMap<string, string>();
const required = new SafeMap<ModuleRecord, unknown>();
let mainRecord: ModuleRecord | undefined;

function builtinModule(url: string): ModuleRecord {
  const exports = loadBuiltin(url);
  const names = Object.keys(exports).filter((name) => name !== 'default');
  return syntheticModule(url, [...names, 'default'], () =>
    Object.create(exports, { default: { value: exports } }),
  );
}

/** Gives the named imports of Node's modules the values that their `require` forms have now. */
export function syncBuiltinESMExports(): void {
  for (const [url, { id }] of byUrl) {
    if (url.startsWith('node:') && native.moduleStatus(id) === Status.evaluated)
      evaluateSynthetic(id);
  }
}

function jsonModule(url: string, file: string | undefined, text?: string): ModuleRecord {
  const value = file === undefined ? parseJson(url, text ?? '') : Module._load(file);
  return syntheticModule(url, ['default'], () => ({ default: value }));
}

// The names must be known before the code runs, so they come from reading it.
function exportNames(file: string, text: string, seen: Set<string>): string[] {
  seen.add(file);
  const names: string[] = [];
  try {
    const { exports, reexports } = library('cjs-module-lexer').parse(
      isTypeScript(file) ? stripTypes(text, file) : text,
    );
    names.push(...exports);
    for (const request of reexports) {
      const other = Module._resolveFilename(request, locateModule(new Module(file), file));
      if (path.isAbsolute(other) && !seen.has(other) && !/\.(json|node)$/.test(other)) {
        names.push(...exportNames(other, readSource(other), seen));
      }
    }
  } catch {
    // Running the file will show what is wrong with it.
  }
  return names;
}

function commonJsModule(url: string, file: string, text: string): ModuleRecord {
  const names = [
    ...new SafeSet([...exportNames(file, text, new SafeSet()), 'default', 'module.exports']),
  ];
  return syntheticModule(url, names, () => {
    const exports = Module._load(file);
    const values: Exports = Object.create(null);
    for (const name of isObject(exports) ? names : []) {
      try {
        if (Object.hasOwn(exports, name)) values[name] = exports[name];
      } catch {
        // A getter that throws exports undefined.
      }
    }
    return Object.assign(values, { default: exports, 'module.exports': exports });
  });
}

function loadByHooks(url: string): ModuleRecord {
  const { source, format } = loadWithHooks('import', url, readModule);
  if (format === 'json') return jsonModule(url, undefined, source);
  return codeModule(
    url,
    url.startsWith('file:') ? locateUrl(url).path : url,
    source,
    format as Format,
  );
}

function codeModule(url: string, file: string, text: string, format: Format): ModuleRecord {
  const compiled = format?.startsWith('commonjs')
    ? undefined
    : compileFile(file, text, format, url);
  return typeof compiled === 'object' ? compiled : commonJsModule(url, file, text);
}

function load(url: string): ModuleRecord {
  if (url.startsWith('node:')) return builtinModule(url);
  if (hasHooks('load') && !url.startsWith('data:')) return loadByHooks(url);
  if (url.startsWith('data:')) {
    const data = readDataUrl(url);
    if (data?.type === 'application/json') return jsonModule(url, undefined, data.text);
    if (data && /^(text|application)\/javascript$/.test(data.type))
      return sourceModule(url, data.text);
    throw new codes.ERR_UNKNOWN_MODULE_FORMAT(data?.type, url);
  }
  if (!url.startsWith('file:')) {
    throw new codes.ERR_UNSUPPORTED_ESM_URL_SCHEME(
      { protocol: url.slice(0, url.indexOf(':') + 1) },
      ['file', 'data', 'node'],
    );
  }
  const file = locateUrl(url).path;
  const extension = path.extname(file);
  if (extension === '.json') return jsonModule(url, file);
  const format = declaredFormat(file);
  if (!/^(\.[cm]?[jt]s)?$/.test(extension))
    throw new codes.ERR_UNKNOWN_FILE_EXTENSION(extension, file);
  return codeModule(url, file, readSource(file), format);
}

function checkAttributes(url: string, attributes: string[]): void {
  for (let i = 0; i < attributes.length; i += 2) {
    if (attributes[i] !== 'type' || attributes[i + 1] !== 'json') {
      throw new codes.ERR_IMPORT_ATTRIBUTE_UNSUPPORTED(attributes[i], attributes[i + 1], url);
    }
  }
  const isJson = url.startsWith('data:application/json') || /^file:[^?#]*\.json([?#]|$)/.test(url);
  const saysJson = attribute(attributes, 'type') === 'json';
  if (isJson && !saysJson) throw new codes.ERR_IMPORT_ATTRIBUTE_MISSING(url, 'type', 'json');
  if (saysJson && !isJson) throw new codes.ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE(url, 'json');
}

// As in Node, what a module has imported once is not looked for again.
function resolveOnce(specifier: string, referrer: string): string {
  const key = `${referrer}\0${specifier}`;
  const url = resolved.get(key) ?? resolveUrl(specifier, referrer);
  resolved.set(key, url);
  return url;
}

function fetch(specifier: string, referrer: string, attributes: string[]): ModuleRecord {
  const url = hasHooks('resolve')
    ? resolveWithHooks('import', specifier, referrer, resolveUrl)
    : resolveOnce(specifier, referrer);
  checkAttributes(url, attributes);
  const record = byUrl.get(url) ?? load(url);
  byUrl.set(url, record);
  return record;
}

function explainMissingWrapper(error: unknown): void {
  if (!(error instanceof ReferenceError)) return;
  const name = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(
    error.message,
  )?.[1];
  if (name)
    error.message += ` in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
}

// Node loads at once, but spends a fixed number of microtasks in its loader, and a script can count
// them. These are Node 26's.
const Hops = { toFail: 5, toRunAgain: 2, toRun: 5, perLevel: 2, toSettle: 6 } as const;

function importGraph(find: () => ModuleRecord): Promise<unknown> {
  const { promise, resolve, reject } = Promise.withResolvers();
  // Only the last hop does anything, so a trace is told of no other.
  const after = (hops: number, steps: () => void, isModuleBody = false): void => {
    if (hops === 1) queueCallback(steps, isModuleBody ? Role.moduleBody : Role.callback);
    else native.enqueueMicrotask(() => after(hops - 1, steps, isModuleBody));
  };
  // Two hops are not ours to make: the reaction to the evaluation, and the script's own reaction.
  const settle = (steps: () => void): void => after(Hops.toSettle - 2, steps);
  try {
    const record = find();
    const fresh = native.moduleStatus(record.id) < Status.instantiated;
    loadGraph(record, fetch);
    const run = async (): Promise<void> => {
      try {
        instantiate(record);
        await native.evaluateModule(record.id);
        settle(() => resolve(native.moduleNamespace(record.id)));
      } catch (error) {
        explainMissingWrapper(error);
        settle(() => reject(error));
      }
    };
    const hops = fresh ? Hops.toRun + Hops.perLevel * record.depth : Hops.toRunAgain;
    after(hops, run, true);
  } catch (error) {
    after(Hops.toFail - 1, () => reject(error));
  }
  return promise;
}

export function importDynamically(
  specifier: string,
  referrer: unknown,
  attributes: string[],
): Promise<unknown> {
  const name = typeof referrer === 'string' ? referrer : '';
  const base =
    hasScheme(name) && !name.startsWith('glassloop:')
      ? name
      : fileUrl(path.resolve(name || settings.name));
  return importGraph(() => unmetered(() => fetch(specifier, base, attributes)));
}

export function importMain(record: ModuleRecord): Promise<unknown> {
  mainRecord = record;
  byUrl.set(record.url, record);
  return importGraph(() => record);
}

export function importMeta(id: ModuleId, meta: object): void {
  const { url } = records[id];
  if (url.startsWith('file:')) {
    const filename = locateUrl(url).path;
    Object.assign(meta, { dirname: path.dirname(filename), filename });
  }
  const resolve = (specifier: unknown): string =>
    resolveWithHooks('import', `${specifier}`, url, (wanted, from) =>
      resolveUrl(wanted, from, false),
    );
  Object.assign(meta, { main: records[id] === mainRecord, resolve, url });
}

// Transpiled code expects `__esModule` beside a default export, so Node wraps the namespace.
function exportsForRequire(record: ModuleRecord): unknown {
  const namespace = native.moduleNamespace(record.id);
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  const text = "export * from 'it'; export { default } from 'it'; export const __esModule = true;";
  const facade = sourceModule('glassloop:facade', text);
  native.linkModule(facade.id, [record.id]);
  instantiate(facade);
  native.evaluateModule(facade.id);
  return native.moduleNamespace(facade.id);
}

esm.known = (url) => (byUrl.get(url)?.evaluate ? undefined : byUrl.get(url));

esm.require = (record, module) => {
  byUrl.set(record.url, record);
  if (native.moduleStatus(record.id) === Status.evaluating) {
    throw new codes.ERR_REQUIRE_CYCLE_MODULE(
      `Cannot require() ES Module ${module.filename} in a cycle.`,
    );
  }
  loadGraph(record, fetch);
  instantiate(record);
  if (native.isGraphAsync(record.id)) {
    const message = `require() cannot be used on an ESM graph with top-level await. Use import() instead.\nRequired module: ${module.filename}`;
    throw Object.assign(new Error(message), { code: 'ERR_REQUIRE_ASYNC_MODULE' });
  }
  markHandled(native.evaluateModule(record.id));
  if (native.moduleStatus(record.id) === Status.errored) throw native.moduleException(record.id);
  if (!required.has(record)) required.set(record, exportsForRequire(record));
  module.exports = required.get(record);
};
