// The Timeout object. Its fields with underscores are Node's own, and packages do use them.
import { apply, type Exports, process, SafeMap, validators } from '../library/index.ts';
import { type Callback, getContext, native, type Slot } from '../native.ts';
import { cancel, type Job, jobs, run } from '../web/jobs.ts';
import { enter, extrasFor, leave, withReference } from './extras.ts';

export const longestDelay: number = 2 ** 31 - 1;

const { setNodeTimeout, setNodeInterval, setRepeat } = native;
const byId = new SafeMap<string, Timeout>();
const warned = { negative: false, notNumber: false };
let lastId = 1;
// The timer whose callback is running, unless the callback has refreshed it.
let expiring: Timeout | undefined;

function warnOfDelay(delay: number): void {
  const warn = (problem: string, name: string): void =>
    process.emitWarning(
      `${delay} ${problem}.\nTimeout duration was set to 1.`,
      `Timeout${name}Warning`,
    );
  if (delay > longestDelay) {
    warn('does not fit into a 32-bit signed integer', 'Overflow');
  } else if (delay < 0 && !warned.negative) {
    warned.negative = true;
    warn('is a negative number', 'Negative');
  } else if (Number.isNaN(delay) && !warned.notNumber) {
    warned.notNumber = true;
    warn('is not a number', 'NaN');
  }
}

function coerceDelay(given: unknown): number {
  const delay = given === undefined ? 1 : (given as number) * 1;
  if (delay >= 1 && delay <= longestDelay) return delay;
  warnOfDelay(delay);
  return 1;
}

let clear: (timer: object) => void;

export class Timeout implements Job {
  declare _idleTimeout: number;
  declare _onTimeout: Callback | null | undefined;
  declare _timerArgs: unknown[] | undefined;
  declare _repeat: number | null;
  declare _destroyed: boolean;
  #slot: Slot = -1;
  #extras = extrasFor(undefined);

  static {
    clear = (timer) => {
      if (!(#slot in timer) || timer.#slot < 0) return;
      cancel(timer.#slot);
      timer.#destroy();
      timer._idleTimeout = -1;
      timer._timerArgs = undefined;
    };
  }

  constructor(
    callback: Callback,
    delay: unknown,
    parameters: unknown[] | undefined,
    repeats: boolean,
  ) {
    this._idleTimeout = coerceDelay(delay);
    this._onTimeout = callback;
    this._timerArgs = parameters;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    this.#start();
  }

  refresh(): this {
    if (!(this._idleTimeout >= 0)) return this;
    if (expiring === this) expiring = undefined;
    if (this.#slot >= 0) {
      native.refresh(this.#slot, this._idleTimeout | 0);
    } else {
      this._destroyed = false;
      this.#extras = { ...this.#extras, context: getContext() };
      this.#start();
      if (!this.#extras.referenced) native.setReferenced(this.#slot, false);
    }
    return this;
  }

  unref(): this {
    return this.#setReferenced(false);
  }

  ref(): this {
    return this.#setReferenced(true);
  }

  hasRef(): boolean {
    return this.#extras.referenced;
  }

  close(): this {
    clearTimeout(this);
    return this;
  }

  [Symbol.dispose](): void {
    clearTimeout(this);
  }

  [Symbol.toPrimitive](): number {
    if (this.#extras.id === 0) this.#extras = { ...this.#extras, id: ++lastId };
    if (this.#slot >= 0) byId.set(`${this.#extras.id}`, this);
    return this.#extras.id;
  }

  [run](): void {
    expiring = this;
    enter(this.#extras, this);
    try {
      if (!this._onTimeout) this._repeat = null;
      else if (this._timerArgs === undefined) this._onTimeout();
      else apply(this._onTimeout, this, this._timerArgs);
    } finally {
      leave();
      this.#afterRun();
    }
  }

  #afterRun(): void {
    const refreshed = expiring !== this;
    expiring = undefined;
    if (this.#slot < 0) return;
    const repeat = this._repeat && this._idleTimeout !== -1 ? Math.max(this._repeat | 0, 1) : 0;
    setRepeat(this.#slot, repeat);
    if (repeat > 0) {
      this._idleTimeout = this._repeat as number;
    } else if (!refreshed) {
      jobs[this.#slot] = undefined;
      this.#destroy();
    }
  }

  #start(): void {
    const delay = this._idleTimeout | 0;
    this.#slot = this._repeat ? setNodeInterval(delay) : setNodeTimeout(delay);
    jobs[this.#slot] = this;
  }

  #destroy(): void {
    this.#slot = -1;
    this._destroyed = true;
    if (this.#extras.id !== 0) byId.delete(`${this.#extras.id}`);
  }

  #setReferenced(referenced: boolean): this {
    this.#extras = withReference(this.#extras, referenced);
    native.setReferenced(this.#slot, referenced);
    return this;
  }
}

export function setTimeout(callback: Callback, delay: unknown, ...parameters: unknown[]): Timeout {
  if (typeof callback !== 'function') validators.validateFunction(callback, 'callback');
  return new Timeout(callback, delay, parameters.length > 0 ? parameters : undefined, false);
}

export function setInterval(callback: Callback, delay: unknown, ...parameters: unknown[]): Timeout {
  if (typeof callback !== 'function') validators.validateFunction(callback, 'callback');
  return new Timeout(callback, delay, parameters.length > 0 ? parameters : undefined, true);
}

export function clearTimeout(timerOrId: Exports): void {
  const isId = typeof timerOrId === 'number' || typeof timerOrId === 'string';
  const timer = isId ? byId.get(`${timerOrId}`) : timerOrId;
  if (!timer?._onTimeout) return;
  timer._onTimeout = null;
  clear(timer);
}

export function clearInterval(timer: unknown): void {
  clearTimeout(timer);
}
