// Takes the probes out of what a script can see: function text and stack traces. This runs in the
// middle of the script, so it uses no regular expression, which would change `RegExp.$1`.
import type { CallSite } from '../native.ts';
import { indexOf, lastIndexOf, slice } from './built-ins.ts';

const { apply, get } = Reflect;
const { parseInt: toInteger } = Number;
const mark = '/*$glassloop ';

/** Each insertion says how long it is, so that it can be cut out again. */
export const marked = (text: string): string => `${mark}${text.length}*/${text}`;

export function strip(text: string): string {
  let result = '';
  let from = 0;
  for (let at = indexOf(text, mark); at >= 0; at = indexOf(text, mark, from)) {
    const end = indexOf(text, '*/', at);
    if (end < 0) break;
    result += slice(text, from, at);
    from = end + 2 + (toInteger(slice(text, at + mark.length, end), 10) || 0);
  }
  return result + slice(text, from);
}

export function hideFromToString(): void {
  const original = Function.prototype.toString;
  const replacement = {
    toString(this: unknown): string {
      return strip(apply(original, this === replacement ? original : this, []));
    },
  }.toString;
  Function.prototype.toString = replacement;
}

/** Gives the column, from 1, in the file as it was written. */
type Column = (file: string, line: number, column: number) => number;

// "eval at f (FILE:LINE:COLUMN)"
function correctEvalOrigin(origin: string, original: Column): string {
  const end = indexOf(origin, ')', lastIndexOf(origin, ':'));
  const second = lastIndexOf(origin, ':', end);
  const first = lastIndexOf(origin, ':', second - 1);
  if (end < 0 || first < 0) return origin;
  const file = slice(origin, lastIndexOf(origin, ' (', first) + 2, first);
  const column = original(file, +slice(origin, first + 1, second), +slice(origin, second + 1, end));
  return `${slice(origin, 0, second)}:${column}${slice(origin, end)}`;
}

export function correctSite(site: CallSite, original: Column): CallSite {
  const ask = (method: string): string => apply(get(site, method), site, []);
  const given = site.getColumnNumber();
  const column = given && original(site.getFileName() ?? '', site.getLineNumber() ?? 0, given);
  const origin = site.isEval() ? ask('getEvalOrigin') : undefined;
  const replace = (text: string, part: string, by: string): string => {
    const at = lastIndexOf(text, part);
    return at < 0 ? text : slice(text, 0, at) + by + slice(text, at + part.length);
  };
  const corrected: Record<string, unknown> = {
    __proto__: null,
    getColumnNumber: () => column,
    getEvalOrigin: () => origin && correctEvalOrigin(origin, original),
    toString: () =>
      origin
        ? replace(ask('toString'), origin, correctEvalOrigin(origin, original))
        : replace(ask('toString'), `:${given}`, `:${column}`),
  };
  // A call site's methods work only on the site itself, and cannot be overridden by assignment.
  return new Proxy(site, {
    get: (_, key) =>
      typeof key === 'string' && key !== 'constructor' && key in site
        ? (corrected[key] ?? (() => ask(key)))
        : get(site, key),
  });
}
