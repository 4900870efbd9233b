// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface
import { apply, codes, type Exports, SafeSet } from '../library/index.ts';
import { type Callback, isNode } from '../native.ts';
import { DOMException } from './dom-exception.ts';
import { host } from './host.ts';
import {
  dictionary,
  internal,
  refuseConstruction,
  requireArguments,
  shapeInterfaces,
  wrongType,
} from './interfaces.ts';
import { listeners, type PerformanceEntry, performance } from './performance.ts';

const supportedEntryTypes = Object.freeze(
  isNode ? ['dns', 'function', 'http', 'mark', 'measure', 'net'] : ['mark', 'measure'],
);

export class PerformanceObserverEntryList {
  readonly #entries: PerformanceEntry[];

  constructor(key: unknown = undefined, entries: PerformanceEntry[] = []) {
    refuseConstruction(key);
    this.#entries = entries.sort((a, b) => a.startTime - b.startTime);
  }

  getEntries(): PerformanceEntry[] {
    return [...this.#entries];
  }

  getEntriesByType(...parameters: [type: unknown]): PerformanceEntry[] {
    requireArguments(parameters.length, 'type');
    return this.#entries.filter((entry) => entry.entryType === `${parameters[0]}`);
  }

  getEntriesByName(...parameters: [name: unknown, type?: unknown]): PerformanceEntry[] {
    requireArguments(parameters.length, 'name');
    const [name, type] = parameters;
    return this.#entries.filter(
      (entry) => entry.name === `${name}` && (type ?? entry.entryType) === entry.entryType,
    );
  }
}

function checkOptions({ entryTypes, type }: Exports): void {
  const both = entryTypes !== undefined && type !== undefined;
  if (!both && (entryTypes ?? type) !== undefined) return;
  if (!isNode) throw new TypeError('An observe() call must have either entryTypes or type.');
  if (!both) throw new codes.ERR_MISSING_ARGS('options.entryTypes', 'options.type');
  const reason = 'options.entryTypes can not set with options.type together';
  throw new codes.ERR_INVALID_ARG_VALUE('options.entryTypes', entryTypes, reason);
}

const pending = new SafeSet<PerformanceObserver>();
let queued = false;

export class PerformanceObserver {
  readonly #callback: Callback;
  #types = new SafeSet<string>();
  #style: 'single observation' | 'multiple observations' | undefined;
  #buffer: PerformanceEntry[] = [];

  static get supportedEntryTypes(): readonly string[] {
    return supportedEntryTypes;
  }

  constructor(callback: Callback) {
    if (typeof callback !== 'function') throw wrongType('callback', 'Function', callback);
    this.#callback = callback;
  }

  observe(options: unknown = undefined): void {
    const { entryTypes, type, buffered } = dictionary(options);
    checkOptions({ entryTypes, type });
    const style = type === undefined ? 'multiple observations' : 'single observation';
    this.#style ??= style;
    if (this.#style !== style) {
      const message = `PerformanceObserver can not change to ${style}`;
      throw new DOMException(message, 'InvalidModificationError');
    }
    if (type === undefined && !Array.isArray(entryTypes))
      throw wrongType('options.entryTypes', 'string[]', entryTypes);
    this.#types = new SafeSet(entryTypes ?? [...this.#types, type]);
    listeners.add(this.#hear);
    if (buffered && type !== undefined) performance.getEntriesByType(type).forEach(this.#hear);
  }

  disconnect(): void {
    listeners.delete(this.#hear);
    pending.delete(this);
    this.#types.clear();
    this.#style = undefined;
    this.#buffer = [];
  }

  takeRecords(): PerformanceEntry[] {
    return this.#buffer.splice(0);
  }

  readonly #hear = (entry: PerformanceEntry): void => {
    if (!this.#types.has(entry.entryType)) return;
    this.#buffer.push(entry);
    pending.add(this);
    if (!queued) host.queueSoon(PerformanceObserver.#deliverAll);
    queued = true;
  };

  static #deliverAll(): void {
    const observers = [...pending];
    queued = false;
    pending.clear();
    for (const observer of observers) observer.#deliver();
  }

  // Node calls back even if the script has taken the records, and lets an exception through.
  #deliver(): void {
    if (!isNode && this.#buffer.length === 0) return;
    const list = new PerformanceObserverEntryList(internal, this.#buffer.splice(0));
    const call = (): unknown => apply(this.#callback, this, [list, this]);
    if (isNode) call();
    else host.callListener(call, this, undefined);
  }
}

shapeInterfaces(PerformanceObserver, PerformanceObserverEntryList);
