// The graph of ES modules. What a specifier leads to is each host's own business.
import { SafeSet, unmetered } from '../library/index.ts';
import { type Callback, type ModuleId, type ModuleRequest, native } from '../native.ts';
import { compiling, pinOrigin } from './stack.ts';

export interface ModuleRecord {
  readonly id: ModuleId;
  readonly url: string;
  /** For a module that is not JavaScript source: runs it, and gives its exports. */
  readonly evaluate?: () => Record<string, unknown>;
  readonly exportNames?: string[];
  /** How many levels of imports lie below it, once it is linked. */
  depth: number;
}

/** Finds or loads the module that `specifier` names in the module at `referrer`. */
export type Fetch = (specifier: string, referrer: string, attributes: string[]) => ModuleRecord;

export const Status = { instantiated: 2, evaluating: 3, evaluated: 4, errored: 5 } as const;

export const records: ModuleRecord[] = [];

function register(record: ModuleRecord): ModuleRecord {
  records[record.id] = record;
  return record;
}

/** `written` is the text to show, if it is not `text`. */
export function sourceModule(url: string, text: string, written?: string): ModuleRecord {
  return register({
    id: unmetered(() => compiling(() => native.compileModule(text, url, undefined, written))),
    url,
    depth: 0,
  });
}

export function syntheticModule(
  url: string,
  exportNames: string[],
  evaluate: () => Record<string, unknown>,
): ModuleRecord {
  return register({
    id: native.createSyntheticModule(url, exportNames),
    url,
    evaluate,
    exportNames,
    depth: 0,
  });
}

export function evaluateSynthetic(id: ModuleId): void {
  const { evaluate, exportNames = [] } = records[id];
  const exports = evaluate?.() ?? {};
  for (const name of exportNames) native.setModuleExport(id, name, exports[name]);
}

/** The value of one import attribute. */
export function attribute(attributes: string[], key: string): string | undefined {
  const index = attributes.findIndex((item, i) => i % 2 === 0 && item === key);
  return index < 0 ? undefined : attributes[index + 1];
}

function fetchRequest(record: ModuleRecord, request: ModuleRequest, fetch: Fetch): ModuleRecord {
  try {
    return fetch(request.specifier, record.url, request.attributes);
  } catch (error) {
    const { line, specifier } = request;
    const column = native.originalColumn(record.url, line, request.column);
    pinOrigin(error, { file: record.url, line, column, endColumn: column + specifier.length + 2 });
    throw error;
  }
}

function link(record: ModuleRecord, fetch: Fetch, seen: Set<ModuleRecord>): void {
  seen.add(record);
  if (record.evaluate || native.moduleStatus(record.id) >= Status.instantiated) return;
  const dependencies = native.moduleRequests(record.id).map((request) => {
    const dependency = fetchRequest(record, request, fetch);
    if (!seen.has(dependency)) {
      link(dependency, fetch, seen);
      record.depth = Math.max(record.depth, dependency.depth + 1);
    }
    return dependency.id;
  });
  native.linkModule(record.id, dependencies);
}

/** Loads everything that the module imports. */
export function loadGraph(record: ModuleRecord, fetch: Fetch): void {
  unmetered(() => link(record, fetch, new SafeSet()));
}

/** Connects the imports of a loaded graph to its exports. */
export function instantiate(record: ModuleRecord): void {
  if (native.moduleStatus(record.id) >= Status.instantiated) return;
  unmetered(() => compiling(() => native.instantiateModule(record.id)));
}

const esmOnlySyntax =
  /^(Cannot use import statement|Unexpected token 'export'|Cannot use 'import\.meta')/;

/**
 * Compiles text that nothing marks as a script or a module: as a script if it is one, and else as
 * a module. If it is neither, the error is that of the kind which it looks like.
 */
export function scriptOrModule(
  compileScript: () => Callback,
  url: string,
  text: string,
  written?: string,
): Callback | ModuleRecord {
  try {
    return unmetered(() => compiling(compileScript));
  } catch (scriptError) {
    if (!(scriptError instanceof SyntaxError)) throw scriptError;
    try {
      return sourceModule(url, text, written);
    } catch (moduleError) {
      const looksLikeModule =
        esmOnlySyntax.test(scriptError.message) ||
        scriptError.message.startsWith('await is only valid');
      throw looksLikeModule ? moduleError : scriptError;
    }
  }
}
