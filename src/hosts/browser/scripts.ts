// Classic and module scripts, for a window and for a worker.
import { markHandled, SafeMap, SafeWeakMap, unmetered } from '../library/index.ts';
import { type Callback, type ModuleId, native, settings } from '../native.ts';
import { DOMException } from '../web/dom-exception.ts';
import { fileUrl, hasScheme, isRelative, locateUrl, readDataUrl } from '../web/file-urls.ts';
import { checkSource, isFile, readSource } from '../web/files.ts';
import {
  attribute,
  instantiate,
  loadGraph,
  type ModuleRecord,
  records,
  Status,
  scriptOrModule,
  sourceModule,
  syntheticModule,
} from '../web/modules.ts';
import { readOrRefuse, refuse } from '../web/report.ts';
import { compiling } from '../web/stack.ts';
import { reportException } from './errors.ts';
import {
  fetchTime,
  ownUrl,
  publicAddress,
  refuseNetwork,
  resolveAddress,
  siteFile,
} from './site.ts';
import { queueTask, TaskType } from './tasks.ts';

export { resolveAddress };

const byKey = new SafeMap<string, ModuleRecord>();
const failedFetches = new SafeWeakMap<object, true>();

/** The `imports` of the page's import maps. */
export const importMap: Map<string, string> = new SafeMap();

/** Whether an error says that a script could not be had, and not that it is wrong. */
export const isFailedFetch = (error: unknown): boolean => failedFetches.has(error as object);

function failedFetch(error: Error): Error {
  failedFetches.set(error, true);
  return error;
}

/** Classic scripts are named by their path, and code without a file by a word in brackets. */
function baseOf(referrer: unknown): string {
  if (typeof referrer !== 'string') return ownUrl();
  if (referrer.startsWith('file:')) return referrer;
  return referrer[0] === '/' ? fileUrl(referrer) : ownUrl();
}

function mapped(specifier: string): string | undefined {
  let best = '';
  for (const key of importMap.keys()) {
    const covers = key === specifier || (key.endsWith('/') && specifier.startsWith(key));
    if (covers && key.length > best.length) best = key;
  }
  return best ? resolveAddress(importMap.get(best) + specifier.slice(best.length)) : undefined;
}

const isBare = (specifier: string): boolean =>
  !hasScheme(specifier) && !isRelative(specifier) && !mapped(specifier);

function resolve(specifier: string, referrer: unknown): string {
  if (isBare(specifier)) {
    throw new TypeError(
      `Failed to resolve module specifier "${specifier}". Relative references must start with either "/", "./", or "../".`,
    );
  }
  if (specifier.startsWith('data:')) return specifier;
  return mapped(specifier) ?? resolveAddress(specifier, baseOf(referrer));
}

export function canLoad(url: string): boolean {
  return url.startsWith('data:') ? !!readDataUrl(url) : siteFile(url) !== undefined;
}

function download(url: string, what: string): { isJson: boolean; text: string } {
  try {
    refuseNetwork(url);
    const data = url.startsWith('data:') ? readDataUrl(url) : undefined;
    if (data) return { isJson: data.type === 'application/json', text: data.text };
    const file = siteFile(url);
    if (file) return { isJson: file.endsWith('.json'), text: readSource(file) };
    throw new TypeError(`Failed to fetch ${what}: ${url} is not a file in the page's folder`);
  } catch (error) {
    throw failedFetch(error as Error);
  }
}

function load(url: string, type: string | undefined): ModuleRecord {
  const { isJson, text } = download(url, 'module');
  if (type !== (isJson ? 'json' : undefined)) {
    throw failedFetch(
      new TypeError(`Failed to fetch module: ${url} is not a ${type ?? 'JavaScript'} module`),
    );
  }
  if (!isJson) return sourceModule(url, text);
  const value = JSON.parse(text);
  return syntheticModule(url, ['default'], () => ({ default: value }));
}

export function moduleAt(url: string, type?: string): ModuleRecord {
  const record = byKey.get(`${type} ${url}`) ?? unmetered(() => load(url, type));
  byKey.set(`${type} ${url}`, record);
  return record;
}

const fetch = (specifier: string, referrer: unknown, attributes: string[]): ModuleRecord =>
  moduleAt(resolve(specifier, referrer), attribute(attributes, 'type'));

// The stack is not empty while a module runs, and a checkpoint follows it.
function evaluate(record: ModuleRecord, done: () => void, fail: (error: unknown) => void): void {
  native.invoke(() => {
    try {
      instantiate(record);
      const finished = native.evaluateModule(record.id);
      if (native.moduleStatus(record.id) !== Status.errored) {
        finished.then(done, fail);
        return;
      }
      markHandled(finished);
      fail(native.moduleException(record.id));
    } catch (error) {
      fail(error);
    }
  });
}

export function importDynamically(
  specifier: string,
  referrer: unknown,
  attributes: string[],
): Promise<unknown> {
  return new Promise((fulfil, reject) => {
    if (isBare(specifier)) throw new TypeError(`Failed to resolve module specifier '${specifier}'`);
    try {
      const record = fetch(specifier, referrer, attributes);
      const fresh =
        !record.url.startsWith('data:') && native.moduleStatus(record.id) < Status.instantiated;
      loadGraph(record, fetch);
      const run = (): void =>
        evaluate(record, () => fulfil(native.moduleNamespace(record.id)), reject);
      queueTask(TaskType.module, run, fresh ? fetchTime * (record.depth + 1) : 0);
    } catch (error) {
      queueTask(TaskType.module, () => reject(error), fetchTime);
    }
  });
}

export function importMeta(id: ModuleId, meta: object): void {
  const { url } = records[id];
  Object.assign(meta, {
    url: publicAddress(url.startsWith('data:') ? url : baseOf(url)),
    resolve: (specifier: unknown) => publicAddress(resolve(`${specifier}`, url)),
  });
}

export const report = (error: unknown): void => reportException(error, undefined);

/** A classic script is the function that runs it. */
export type Script = Callback | ModuleRecord;

export const classicScript = (text: string, name: string): Callback =>
  unmetered(() => compiling(() => native.compileScript(text, name)));

export function classicScriptAt(url: string): Callback {
  const { text } = unmetered(() => download(url, 'script'));
  return classicScript(text, url.startsWith('file:') ? locateUrl(url).path : url);
}

/** Loads whatever the script imports. */
export function withImports(script: Script): Script {
  if (typeof script !== 'function') loadGraph(script, fetch);
  return script;
}

export function runScript(script: Script): void {
  if (typeof script === 'function') native.invoke(script);
  else evaluate(script, () => {}, report);
}

function loadAndRun(find: () => Script): void {
  try {
    runScript(withImports(find()));
  } catch (error) {
    report(error);
  }
}

export function runWorkerScript(url: string, isModule: boolean): void {
  loadAndRun(() => (isModule ? moduleAt(url) : classicScriptAt(url)));
}

/** One script of a worker's `importScripts`. */
export function importScript(url: string): void {
  refuseNetwork(url);
  if (!canLoad(url)) {
    throw new DOMException(
      `Failed to execute 'importScripts' on 'WorkerGlobalScope': The script at '${publicAddress(url)}' failed to load.`,
      'NetworkError',
    );
  }
  classicScriptAt(url)();
}

/** The text of the script or page that the command line names. */
export function readEntry(what: string): string {
  const { name, text } = settings;
  if (text === undefined && !isFile(name)) refuse(`cannot find the ${what} ${name}`);
  return readOrRefuse(() => (text === undefined ? readSource(name) : checkSource(text, name)));
}

/**
 * Runs a lone script. It is a module if its name says so, or if only a module could have its
 * syntax; then `beforeModule` is called first.
 */
export function runEntry(beforeModule: () => void): void {
  const { name } = settings;
  const text = readEntry('script');
  loadAndRun(() => {
    const script = name.endsWith('.mjs')
      ? sourceModule(ownUrl(), text)
      : scriptOrModule(() => native.compileScript(text, name), ownUrl(), text);
    if (typeof script === 'function') return script;
    byKey.set(`undefined ${script.url}`, script);
    beforeModule();
    return script;
  });
}
