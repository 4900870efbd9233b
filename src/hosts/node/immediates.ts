import { apply, validators } from '../library/index.ts';
import { type Callback, native, type Slot } from '../native.ts';
import { isObject } from '../web/interfaces.ts';
import { cancel, type Job, jobs, run } from '../web/jobs.ts';
import { type Extras, enter, extrasFor, leave, noExtras, withReference } from './extras.ts';

const queueImmediate = native.setImmediate;

let clear: (immediate: object) => void;

export class Immediate implements Job {
  declare _onImmediate: Callback | undefined;
  #slot: Slot = queueImmediate();
  #extras: Extras;

  static {
    clear = (immediate) => {
      if (!(#slot in immediate) || immediate.#slot < 0) return;
      cancel(immediate.#slot);
      immediate.#slot = -1;
      immediate._onImmediate = undefined;
      immediate.#extras = noExtras;
    };
  }

  constructor(callback: Callback, parameters: unknown[] | undefined) {
    this._onImmediate = callback;
    this.#extras = extrasFor(parameters);
    jobs[this.#slot] = this;
  }

  get _argv(): unknown[] | undefined {
    return this.#extras.parameters;
  }

  get _destroyed(): boolean {
    return this.#slot < 0;
  }

  ref(): this {
    return this.#setReferenced(true);
  }

  unref(): this {
    return this.#setReferenced(false);
  }

  hasRef(): boolean {
    return this.#extras.referenced && this.#slot >= 0;
  }

  [Symbol.dispose](): void {
    clear(this);
  }

  [run](slot: Slot): void {
    jobs[slot] = undefined;
    this.#slot = -1;
    const { parameters } = this.#extras;
    enter(this.#extras, this);
    try {
      if (parameters === undefined) this._onImmediate?.();
      else apply(this._onImmediate as Callback, this, parameters);
    } finally {
      leave();
    }
    this._onImmediate = undefined;
    this.#extras = noExtras;
  }

  #setReferenced(referenced: boolean): this {
    this.#extras = withReference(this.#extras, referenced);
    native.setReferenced(this.#slot, referenced);
    return this;
  }
}

export function setImmediate(callback: Callback, ...parameters: unknown[]): Immediate {
  if (typeof callback !== 'function') validators.validateFunction(callback, 'callback');
  return new Immediate(callback, parameters.length > 0 ? parameters : undefined);
}

export function clearImmediate(immediate: unknown): void {
  if (isObject(immediate)) clear(immediate);
}
