// Code that is written in the page. Each piece is compiled under the page's name, after enough
// blank space to give it the line and column that it has there.
import { SafeMap } from '../../library/index.ts';
import { native, type ProbeWatch, settings } from '../../native.ts';

let source = '';
let lineStarts: number[] = [];
let unplaced = 0;

// Probes shift columns, and a file has one table of the shifts, which each piece would replace.
function mergeShifts(watch: ProbeWatch): void {
  const { addFile } = watch;
  const byLine = new SafeMap<number, number[][]>();
  watch.addFile = (name, first, sites, shifts) => {
    if (name !== settings.name) return addFile(name, first, sites, shifts);
    const triples = Array.from({ length: shifts.length / 3 }, (_, i) =>
      shifts.slice(i * 3, i * 3 + 3),
    );
    for (const [line, onLine] of Map.groupBy(triples, ([at]) => at)) byLine.set(line, onLine);
    const lines = [...byLine].sort(([a], [b]) => a - b);
    addFile(
      name,
      first,
      sites,
      lines.flatMap(([, onLine]) => onLine.flat()),
    );
  };
}

export function setPageSource(text: string): void {
  source = text;
  lineStarts = [0, ...Array.from(text.matchAll(/[\n\u2028\u2029]/g), (end) => end.index + 1)];
  native.setSource(settings.name, text);
  const watch = settings.watch?.probes;
  if (!watch) return;
  // A trace keeps the text that a file has when it first hears of it.
  watch.addFile(settings.name, 0, [], []);
  mergeShifts(watch);
}

/** Where an attribute's value is in the page, or -1. */
export function offsetOfAttribute(name: string, value: string): number {
  const found = new RegExp(`${name}\\s*=\\s*["']?(?=${RegExp.escape(value)})`, 'i').exec(source);
  return found ? found.index + found[0].length : -1;
}

/** `prefix` goes before the code without moving it, if the page has room for it there. */
function padded(code: string, offset: number, prefix: string): string {
  const line = lineStarts.findLastIndex((start) => start <= offset);
  const column = offset - lineStarts[line];
  if (line === 0 || column >= prefix.length) {
    return '\n'.repeat(line) + prefix.padStart(column) + code;
  }
  return `${'\n'.repeat(line - 1)}${prefix}\n${' '.repeat(column)}${code}`;
}

/** Code that a script made has no place in the page, and an offset of -1. */
export function compileInline<Compiled>(
  compile: (text: string, name: string) => Compiled,
  code: string,
  offset: number,
  prefix = '',
): Compiled {
  if (offset < 0) return compile(prefix + code, `[inline ${++unplaced}]`);
  try {
    return compile(padded(code, offset, prefix), settings.name);
  } finally {
    native.setSource(settings.name, source);
  }
}
