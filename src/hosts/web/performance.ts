// https://w3c.github.io/hr-time/ and https://w3c.github.io/user-timing/
import { type Exports, SafeSet } from '../library/index.ts';
import { isNode, native, settings } from '../native.ts';
import { structuredClone } from './clone.ts';
import { DOMException } from './dom-exception.ts';
import { EventTarget } from './event-target.ts';
import {
  dictionary,
  internal,
  isObject,
  refuseConstruction,
  requireArguments,
  shapeInterfaces,
  showAs,
} from './interfaces.ts';

const { readClock } = native;

interface Timing {
  name: string;
  entryType: string;
  startTime: number;
  duration: number;
  detail: unknown;
}

export class PerformanceEntry {
  readonly #timing: Timing;

  constructor(key: unknown = undefined, timing?: Timing) {
    refuseConstruction(key);
    this.#timing = timing as Timing;
  }

  get name(): string {
    return this.#timing.name;
  }
  get entryType(): string {
    return this.#timing.entryType;
  }
  get startTime(): number {
    return this.#timing.startTime;
  }
  get duration(): number {
    return this.#timing.duration;
  }
  get detail(): unknown {
    return this.#timing.detail;
  }

  toJSON(): Timing {
    return { ...this.#timing };
  }
}

export class PerformanceMark extends PerformanceEntry {
  constructor(name: unknown, options: unknown = undefined) {
    const { startTime = readClock(), detail } = dictionary(options);
    super(internal, {
      name: `${name}`,
      entryType: 'mark',
      startTime: timeOf(Number(startTime)),
      duration: 0,
      detail: structuredClone(detail ?? null),
    });
  }
}

export class PerformanceMeasure extends PerformanceEntry {}

// By type and then by name, oldest first.
const entries = {
  mark: new Map<string, PerformanceEntry[]>(),
  measure: new Map<string, PerformanceEntry[]>(),
};

function timeOf(mark: unknown): number {
  if (typeof mark === 'number') {
    if (mark >= 0) return mark;
    throw new TypeError(`${mark} is not a valid timestamp`);
  }
  const name = `${mark}`;
  const found = entries.mark.get(name)?.at(-1);
  if (found) return found.startTime;
  const message = isNode
    ? `The "${name}" performance mark has not been set`
    : `Failed to execute 'measure' on 'Performance': The mark '${name}' does not exist.`;
  throw new DOMException(message, 'SyntaxError');
}

function select(type: unknown, name: string | undefined): PerformanceEntry[] {
  return Object.entries(entries)
    .filter(([kind]) => type === undefined || kind === `${type}`)
    .flatMap(([, byName]) =>
      name === undefined ? [...byName.values()].flat() : (byName.get(name) ?? []),
    )
    .sort((a, b) => a.startTime - b.startTime);
}

/** Those of the observers. */
export const listeners: Set<(entry: PerformanceEntry) => void> = new SafeSet();

export function announce(entry: PerformanceEntry): void {
  for (const listener of listeners) listener(entry);
}

function record<Entry extends PerformanceEntry>(entry: Entry): Entry {
  entries[entry.entryType as keyof typeof entries].getOrInsert(entry.name, []).push(entry);
  announce(entry);
  return entry;
}

function clear(byName: Map<string, PerformanceEntry[]>, name: unknown): void {
  if (name === undefined) byName.clear();
  else byName.delete(`${name}`);
}

export class Performance extends EventTarget {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
    super();
  }

  get timeOrigin(): number {
    return settings.timeOrigin;
  }

  now(): number {
    return readClock();
  }

  mark(...parameters: [name: unknown, options?: unknown]): PerformanceMark {
    requireArguments(parameters.length, 'name');
    return record(new PerformanceMark(...parameters));
  }

  measure(
    name: unknown,
    startOrOptions: Exports = undefined,
    endMark: unknown = undefined,
  ): PerformanceMeasure {
    const {
      start,
      end = endMark,
      duration,
      detail,
    } = isObject(startOrOptions) ? startOrOptions : ({ start: startOrOptions } as Exports);
    if (start !== undefined && end !== undefined && duration !== undefined) {
      throw new TypeError('A measure cannot have a start, an end and a duration');
    }
    let startTime = start === undefined ? 0 : timeOf(start);
    let endTime = end === undefined ? readClock() : timeOf(end);
    if (duration !== undefined && start !== undefined) endTime = startTime + timeOf(duration);
    else if (duration !== undefined && end !== undefined) startTime = endTime - timeOf(duration);
    return record(
      new PerformanceMeasure(internal, {
        name: `${name}`,
        entryType: 'measure',
        startTime,
        duration: endTime - startTime,
        detail: structuredClone(detail ?? null),
      }),
    );
  }

  getEntries(): PerformanceEntry[] {
    return select(undefined, undefined);
  }

  getEntriesByType(...parameters: [type: unknown]): PerformanceEntry[] {
    requireArguments(parameters.length, 'type');
    return select(`${parameters[0]}`, undefined);
  }

  getEntriesByName(...parameters: [name: unknown, type?: unknown]): PerformanceEntry[] {
    requireArguments(parameters.length, 'name');
    return select(parameters[1], `${parameters[0]}`);
  }

  clearMarks(name: unknown = undefined): void {
    clear(entries.mark, name);
  }

  clearMeasures(name: unknown = undefined): void {
    clear(entries.measure, name);
  }

  toJSON(): object {
    return { timeOrigin: settings.timeOrigin };
  }
}

export const performance: Performance = new Performance(internal);

shapeInterfaces(Performance, PerformanceEntry, PerformanceMark, PerformanceMeasure);
showAs(PerformanceEntry, ['name', 'entryType', 'startTime', 'duration', 'detail']);
showAs(Performance, ['timeOrigin']);
