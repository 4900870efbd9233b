// The entry of a separate bundle, which is loaded only when a run has probes.
import type { CallSite, Natives, ProbeWatch } from '../native.ts';
import { indexOf } from './built-ins.ts';
import { correctSite, hideFromToString, marked, strip } from './hiding.ts';
import { type Insertion, names, plan, probeText, type Site } from './instrument.ts';
import type { Node, Visible } from './scopes.ts';
import { Viewer } from './values.ts';

export interface Probes {
  instrument(text: string, name: string, kind: number): string | undefined;
  /** Takes the probes out of a message that starts by quoting a function. */
  correctMessage(text: string): string;
  /** Gives call sites the columns of the file as it was written. */
  correctSites(sites: CallSite[]): CallSite[];
  /** Keeps what is in one of the host's objects out of the trace. */
  hide(object: object): void;
}

interface Given {
  watch: ProbeWatch;
  native: Natives;
  parse(text: string, options: object): Node;
  hostObjects: object[];
  /** Strings that a trace must not show. */
  secrets: string[];
}

const largestFile = 2 ** 20;

/** Turns an offset into a line from 1 and a column from 0. */
function locator(text: string): (offset: number) => [line: number, column: number] {
  const starts = [
    0,
    ...Array.from(text.matchAll(/\r\n|[\n\r\u2028\u2029]/g), (end) => end.index + end[0].length),
  ];
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return [low + 1, offset - starts[low]];
  };
}

class Session implements Probes {
  readonly #given: Given;
  readonly #viewer: Viewer;
  readonly #variables: Visible[][] = [];
  readonly #files = new Map<string, { text: string; probed: string | undefined }>();
  /** By the number of a function's first probe: its original text from there on. */
  readonly #bodies: string[] = [];

  constructor(given: Given) {
    const { native, watch } = given;
    this.#given = given;
    this.#viewer = new Viewer(native, watch, given.hostObjects, given.secrets);
    const key = names.counters;
    Reflect.set(globalThis, key, [watch.counters, this.#step]);
    native.compileScript(
      `const [${key}, ${names.step}] = globalThis.${key};`,
      'glassloop:probes',
    )();
    Reflect.deleteProperty(globalThis, key);
    hideFromToString();
  }

  readonly #step = (site: number, ...values: unknown[]): void => {
    const { watch } = this.#given;
    if (!watch.wants(site)) return;
    const variables = this.#variables[site];
    let text = '';
    this.#viewer.beginStep();
    for (let i = 0; i < variables.length; i++) {
      try {
        const value = variables[i].outer ? (values[i] as () => unknown)() : values[i];
        text += `${text && ','}"${variables[i].name}":${this.#viewer.value(value)}`;
      } catch {
        // It is not initialised yet.
      }
    }
    watch.step(site, text && `{${text}}`, this.#viewer.changedObjects());
  };

  instrument(text: string, name: string, kind: number): string | undefined {
    if (/^glassloop:|^\[timer\]$|\/node_modules\//.test(name)) return undefined;
    const known = this.#files.get(name);
    if (known?.text === text) return known.probed;
    let probed: string | undefined;
    try {
      if (text.length > largestFile) throw new Error('it is over 1 MB');
      probed = this.#insert(text, name, plan(this.#given.parse, text, kind));
    } catch (error) {
      this.#given.watch.note(
        `${name} is shown job by job, without its statements: ${(error as Error).message}`,
      );
    }
    this.#files.set(name, { text, probed });
    return probed;
  }

  #insert(text: string, name: string, insertions: Insertion[]): string {
    const { watch } = this.#given;
    const first = watch.reserve(insertions.filter(({ what }) => typeof what !== 'string').length);
    if (first === undefined) throw new Error('the program has too many statements');
    const locate = locator(text);
    const sites: unknown[] = [];
    const shifts: number[] = [];
    const probe = (site: Site, offset: number): string => {
      const number = first + sites.length / 5;
      this.#variables[number] = site.variables;
      if (site.functionEnd) this.#bodies[number] = text.slice(offset, site.functionEnd);
      sites.push(
        ...locate(site.node.start),
        locate(site.node.end)[0],
        site.functionName,
        site.functionEnd > 0,
      );
      return probeText(number, site);
    };

    let [result, copied, shift] = ['', 0, 0];
    for (const { offset, what } of insertions) {
      const inserted = marked(typeof what === 'string' ? what : probe(what, offset));
      const [line, column] = locate(offset);
      if (line !== shifts.at(-3)) shift = 0;
      shifts.push(line, column + shift, inserted.length);
      shift += inserted.length;
      result += text.slice(copied, offset) + inserted;
      copied = offset;
    }
    watch.addFile(name, first, sites, shifts);
    return result + text.slice(copied);
  }

  // V8 leaves out the middle of a function of over 128 characters, which the probes may have made it.
  correctMessage(text: string): string {
    if (indexOf(text, '<omitted>') < 0) return strip(text);
    const cut = /^(.*?)\/\*\$glassloop .*?Left\[(\d+)\].*\.\.\.<omitted>\.\.\...(.*)$/s.exec(text);
    const body = cut && this.#bodies[Number(cut[2])];
    if (!cut || !body) return strip(text);
    const whole = cut[1] + body;
    return (
      (whole.length > 128 ? `${whole.slice(0, 111)}...<omitted>...${whole.slice(-2)}` : whole) +
      cut[3]
    );
  }

  hide(object: object): void {
    this.#viewer.hide(object);
  }

  correctSites(sites: CallSite[]): CallSite[] {
    const original = (file: string, line: number, column: number): number =>
      this.#given.native.originalColumn(file, line, column - 1) + 1;
    for (let i = 0; i < sites.length; i++) sites[i] = correctSite(sites[i], original);
    return sites;
  }
}

export const start = (given: Given): Probes => new Session(given);
