// https://dom.spec.whatwg.org/#aborting-ongoing-activities
import { SafeSet } from '../library/index.ts';
import { isNode } from '../native.ts';
import { DOMException } from './dom-exception.ts';
import { Event } from './event.ts';
import {
  defineEventHandler,
  EventTarget,
  fire,
  listenersChanged,
  tableOf,
  whenAborted,
} from './event-target.ts';
import { Followers } from './followers.ts';
import { host } from './host.ts';
import {
  comparable,
  internal,
  isObject,
  refuseConstruction,
  shapeInterfaces,
  showAs,
  wrongType,
} from './interfaces.ts';

export let signalAbort: (signal: AbortSignal, reason: unknown) => void;
/** Makes `signal` abort when any of `sources` does. */
export let follow: <Signal extends AbortSignal>(signal: Signal, sources: unknown) => Signal;
export let isAbortSignal: (value: unknown) => value is AbortSignal;

function abortError(): DOMException {
  return new DOMException(
    isNode ? 'This operation was aborted' : 'signal is aborted without reason',
    'AbortError',
  );
}

export class AbortSignal extends EventTarget {
  declare [comparable]: unknown;
  #aborted = false;
  #reason: unknown;
  #algorithms: Set<() => void> | undefined;
  #sources: Set<AbortSignal> | undefined;
  #followers: Followers<AbortSignal> | undefined;

  static {
    isAbortSignal = (value) => isObject(value) && #aborted in value;
    signalAbort = (signal, reason) => signal.#abort(reason);
    follow = (signal, sources) => {
      if (!isObject(sources) || !(Symbol.iterator in sources))
        throw wrongType('signals', 'Iterable', sources);
      const all = Array.from(sources, (source: unknown, index) => {
        if (!isAbortSignal(source)) throw wrongType(`signals[${index}]`, 'AbortSignal', source);
        return source;
      });
      const aborted = all.find((source) => source.#aborted);
      if (aborted) signal.#abort(aborted.#reason);
      else signal.#follow(all.flatMap((source) => [...(source.#sources ?? [source])]));
      return signal;
    };
  }

  constructor(key: unknown = undefined) {
    refuseConstruction(key);
    super();
  }

  static abort(reason: unknown = abortError()): AbortSignal {
    const signal = new AbortSignal(internal);
    signal.#abort(reason);
    return signal;
  }

  static timeout(delay: unknown): AbortSignal {
    const signal = new AbortSignal(internal);
    const message = isNode ? 'The operation was aborted due to timeout' : 'signal timed out';
    host.startAbortTimer(() => signal.#abort(new DOMException(message, 'TimeoutError')), delay);
    return signal;
  }

  static any(signals: unknown): AbortSignal {
    return follow(new AbortSignal(internal), signals);
  }

  get aborted(): boolean {
    return this.#aborted;
  }
  get reason(): unknown {
    return this.#reason;
  }

  throwIfAborted(): void {
    if (this.#aborted) throw this.#reason;
  }

  [whenAborted](steps: () => void): () => void {
    this.#algorithms ??= new SafeSet();
    this.#algorithms.add(steps);
    this[listenersChanged]();
    return () => {
      this.#algorithms?.delete(steps);
      this[listenersChanged]();
    };
  }

  [listenersChanged](): void {
    if (!this.#sources) return;
    const heard = !this.#aborted && (!!this.#algorithms?.size || tableOf(this).has('abort'));
    for (const source of this.#sources) source.#followers?.retain(this, heard);
  }

  #follow(sources: AbortSignal[]): void {
    this.#sources = new SafeSet(sources);
    for (const source of this.#sources) {
      source.#followers ??= new Followers();
      source.#followers.add(this);
    }
  }

  #abort(reason: unknown): void {
    if (this.#aborted) return;
    const signals = [this, ...(this.#followers?.living() ?? [])].filter(
      (signal) => !signal.#aborted,
    );
    this.#followers = undefined;
    for (const signal of signals) {
      signal.#aborted = true;
      signal.#reason = reason;
      if (isNode) signal[comparable] = reason;
    }
    for (const signal of signals) {
      for (const steps of signal.#algorithms ?? []) steps();
      signal.#algorithms = undefined;
      signal[listenersChanged]();
      fire(signal, new Event('abort'));
    }
  }
}

export class AbortController {
  readonly #signal: AbortSignal;

  /** TaskController passes its own kind of signal. */
  constructor(key: unknown = undefined, signal?: AbortSignal) {
    this.#signal = key === internal && signal ? signal : new AbortSignal(internal);
  }

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason: unknown = abortError()): void {
    signalAbort(this.#signal, reason);
  }
}

defineEventHandler(AbortSignal.prototype, 'abort');
shapeInterfaces(AbortSignal, AbortController);
showAs(AbortSignal, ['aborted']);
showAs(AbortController, ['signal']);
