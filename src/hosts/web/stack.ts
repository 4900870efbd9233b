// Stack traces without our own frames, and where each error came from.
import { errors, primordials, SafeWeakMap } from '../library/index.ts';
import { errorsBinding, utilBinding } from '../library/util-binding.ts';
import { type CallSite, native, type Origin } from '../native.ts';
import { isObject } from './interfaces.ts';
import { probes } from './watch.ts';

const { captureStackTrace } = Error;
const origins = new SafeWeakMap<object, Origin>();
const pinned = new SafeWeakMap<object, Origin>();

const isOurs = (file: string | null | undefined): boolean => !!file?.startsWith('glassloop:');

// A built-in such as `Array.map` has no file, and belongs to whoever called it.
function usersSites(sites: CallSite[]): CallSite[] {
  const kept: CallSite[] = [];
  let decided = 0;
  for (let i = 0; i < sites.length; i++) {
    const file = sites[i].getFileName();
    if (!file && !sites[i].isEval() && i < sites.length - 1) continue;
    for (; decided <= i; decided++) if (!isOurs(file)) kept[kept.length] = sites[decided];
  }
  return kept;
}

function originAt(site: CallSite): Origin {
  return {
    file: site.getFileName() ?? '',
    line: site.getLineNumber() ?? 0,
    column: (site.getColumnNumber() ?? 1) - 1,
  };
}

export function prepareStackTrace(error: object, sites: CallSite[]): unknown {
  const kept = probes.active?.correctSites(usersSites(sites)) ?? usersSites(sites);
  const first = primordials.ArrayPrototypeFind(kept, (site: CallSite) => site.getFileName());
  if (first) origins.set(error, originAt(first));
  return errors.prepareStackTraceCallback(globalThis, error, kept);
}

/** Records where an error belongs, as for a syntax error, whose stack is that of the loader. */
export function pinOrigin(error: unknown, origin: Origin | undefined): void {
  if (isObject(error) && origin && !isOurs(origin.file) && !pinned.has(error))
    pinned.set(error, origin);
}

/** Calls `compile`, and pins a syntax error to its place in the source. */
export function compiling<T>(compile: () => T): T {
  try {
    return compile();
  } catch (error) {
    pinOrigin(error, native.originOf(error));
    throw error;
  }
}

/** The user's line to show for an error. `thrownAt` is where V8 saw it thrown. */
export function originOf(error: unknown, thrownAt?: Origin): Origin | undefined {
  const known = isObject(error) ? pinned.get(error) : undefined;
  if (known) return known;
  if (thrownAt && !isOurs(thrownAt.file)) return thrownAt;
  if (!isObject(error)) return undefined;
  try {
    error.stack; // V8 formats a stack, and so shows it to us, when it is first read
  } catch {
    return undefined;
  }
  return origins.get(error);
}

/** Something for `originOf` that stands for the present place, for a value with no stack. */
export function here(): object {
  const place = {};
  captureStackTrace(place);
  return place;
}

let placesLeft = 2000;

/** `here`, for a rejection whose reason has no stack. Most are handled, so only the first get one. */
export function placeOfRejection(reason: unknown): object | undefined {
  return isObject(reason) || placesLeft-- <= 0 ? undefined : here();
}

/** The innermost of the user's frames. */
function callers(count: number): CallSite[] {
  const holder: { stack?: CallSite[] } = {};
  const limit = Error.stackTraceLimit;
  errors.overrideStackTrace.set(holder, (_: object, sites: CallSite[]) => sites);
  Error.stackTraceLimit = count + 10;
  captureStackTrace(holder);
  Error.stackTraceLimit = limit;
  return (holder.stack ?? []).slice(0, count);
}

utilBinding.getCallerLocation = (): unknown[] | undefined => {
  const [site] = callers(1);
  return site && [site.getLineNumber(), site.getColumnNumber(), site.getFileName()];
};

utilBinding.getCallSites = (count: number): object[] => {
  return callers(count).map((site) => {
    const { file, line, column } = originAt(site);
    const functionName = site.getFunctionName() ?? '';
    return {
      functionName,
      scriptName: file,
      lineNumber: line,
      columnNumber: column + 1,
      column: column + 1,
    };
  });
};

// For `assert.ok`, which quotes the expression that failed.
errorsBinding.getErrorSourcePositions = (error: object): object => {
  const origin = originOf(error);
  if (!origin) return {};
  return { sourceLine: native.sourceLine(origin.file, origin.line), startColumn: origin.column };
};
