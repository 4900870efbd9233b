// Classic and module scripts. Files stand in for what a page would fetch.
import { markHandled, path, SafeMap, unmetered, unsupported } from '../library/index.ts';
import { type ModuleId, native, settings } from '../native.ts';
import { Event } from '../web/event.ts';
import { fire } from '../web/event-target.ts';
import {
  fileUrl,
  hasScheme,
  isRelative,
  locate,
  locateUrl,
  readDataUrl,
} from '../web/file-urls.ts';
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
import { reportException } from './errors.ts';
import { queueTask, TaskType } from './tasks.ts';

const byKey = new SafeMap<string, ModuleRecord>();
// What a fetch from a local server takes for each level of imports, in milliseconds.
const fetchTime = 2;

function resolve(specifier: string, referrer: string): string {
  if (hasScheme(specifier) && !specifier.startsWith('file:')) return specifier;
  if (!hasScheme(specifier) && !isRelative(specifier)) {
    throw new TypeError(
      `Failed to resolve module specifier "${specifier}". Relative references must start with either "/", "./", or "../".`,
    );
  }
  // The script's folder is the root of its site.
  const fromRoot = specifier[0] === '/';
  const location = locate(fromRoot ? `.${specifier}` : specifier, fromRoot ? entryUrl() : referrer);
  return fileUrl(location.path) + location.suffix;
}

function download(url: string): { isJson: boolean; text: string } {
  const data = url.startsWith('data:') ? readDataUrl(url) : undefined;
  if (data) return { isJson: data.type === 'application/json', text: data.text };
  const file = locateUrl(url).path;
  if (!url.startsWith('file:')) throw unsupported(`Importing from the network (${url})`);
  if (!isFile(file)) throw new TypeError(`Failed to fetch module: ${url}`);
  return { isJson: file.endsWith('.json'), text: readSource(file) };
}

function load(url: string, type: string | undefined): ModuleRecord {
  const { isJson, text } = download(url);
  if (type !== (isJson ? 'json' : undefined)) {
    throw new TypeError(`Failed to fetch module: ${url} is not a ${type ?? 'JavaScript'} module`);
  }
  if (!isJson) return sourceModule(url, text);
  const value = JSON.parse(text);
  return syntheticModule(url, ['default'], () => ({ default: value }));
}

function fetch(specifier: string, referrer: string, attributes: string[]): ModuleRecord {
  const url = resolve(specifier, referrer);
  const type = attribute(attributes, 'type');
  const record = byKey.get(`${type} ${url}`) ?? load(url, type);
  byKey.set(`${type} ${url}`, record);
  return record;
}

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

const entryUrl = (): string => fileUrl(path.resolve(settings.name));

export function importDynamically(
  specifier: string,
  referrer: unknown,
  attributes: string[],
): Promise<unknown> {
  const base = typeof referrer === 'string' && referrer.startsWith('file:') ? referrer : entryUrl();
  return new Promise((fulfil, reject) => {
    if (!hasScheme(specifier) && !isRelative(specifier)) {
      throw new TypeError(`Failed to resolve module specifier '${specifier}'`);
    }
    try {
      const record = unmetered(() => fetch(specifier, base, attributes));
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
  Object.assign(meta, { url, resolve: (specifier: unknown) => resolve(`${specifier}`, url) });
}

const report = (error: unknown): void => reportException(error, undefined);

/** The entry is a module if its name says so, or if only a module could have its syntax. */
export function runEntry(): void {
  const { name, text: given } = settings;
  if (given === undefined && !isFile(name)) refuse(`cannot find the script ${name}`);
  const text = readOrRefuse(() =>
    given === undefined ? readSource(name) : checkSource(given, name),
  );
  try {
    const compiled = name.endsWith('.mjs')
      ? sourceModule(entryUrl(), text)
      : scriptOrModule(() => native.compileScript(text, name), entryUrl(), text);
    if (typeof compiled === 'function') {
      native.invoke(compiled);
    } else {
      byKey.set(`undefined ${compiled.url}`, compiled);
      loadGraph(compiled, fetch);
      evaluate(compiled, () => {}, report);
    }
  } catch (error) {
    report(error);
  }
  queueTask(TaskType.event, () => fire(globalThis, new Event('load')));
}
