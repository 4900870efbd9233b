// `timers/promises`. How many microtasks each form takes is part of its order, and follows Node.
import { type Exports, errors, primordials, validators } from '../library/index.ts';
import type { Callback } from '../native.ts';
import { unstoppable } from '../web/event-target.ts';
import { internal, refuseConstruction } from '../web/interfaces.ts';
import { Immediate } from './immediates.ts';
import { clearTimeout, Timeout } from './timers.ts';

const noOptions = Object.freeze({});
const SafePromise: PromiseConstructor = Promise;

const aborted = (signal: Exports): Error =>
  new errors.AbortError(undefined, { cause: signal.reason });

function check(delay: unknown, options: Exports): void {
  if (delay !== undefined && typeof delay !== 'number') validators.validateNumber(delay, 'delay');
  if (options === noOptions) return;
  validators.validateObject(options, 'options');
  validators.validateAbortSignal(options.signal, 'options.signal');
  if (options.ref !== undefined) validators.validateBoolean(options.ref, 'options.ref');
  if (options.signal?.aborted) throw aborted(options.signal);
}

function promised(
  delay: unknown,
  options: Exports,
  start: (resolve: Callback) => Timeout | Immediate,
): Promise<unknown> {
  try {
    check(delay, options);
  } catch (error) {
    return SafePromise.reject(error);
  }
  const { promise, resolve, reject } = SafePromise.withResolvers();
  const job = start(resolve);
  const { signal, ref } = options;
  if (ref === false) job.unref();
  if (!signal) return promise;

  const abort = (): void => {
    if (job._destroyed) return;
    job[Symbol.dispose]();
    reject(aborted(signal));
  };
  signal.addEventListener('abort', abort, { [unstoppable]: true });
  return primordials.SafePromisePrototypeFinally(promise, () =>
    signal.removeEventListener('abort', abort),
  );
}

function setTimeout(
  delay: unknown,
  value: unknown,
  options: Exports = noOptions,
): Promise<unknown> {
  const parameters = value === undefined ? undefined : [value];
  return promised(delay, options, (resolve) => new Timeout(resolve, delay, parameters, false));
}

function setImmediate(value: unknown, options: Exports = noOptions): Promise<unknown> {
  return promised(undefined, options, (resolve) => new Immediate(resolve, [value]));
}

async function* setInterval(
  delay: unknown,
  value: unknown,
  options: Exports = noOptions,
): AsyncGenerator {
  check(delay, options);
  const { signal, ref } = options;
  let beats = 0;
  let wake: Callback | undefined;
  const resume = (result?: unknown): void => {
    wake?.(result);
    wake = undefined;
  };
  const beat = (): void => {
    beats++;
    resume();
  };
  const interval = new Timeout(beat, delay, undefined, true);
  const abort = (): void => {
    clearTimeout(interval);
    if (wake) resume(SafePromise.reject(aborted(signal)));
  };
  if (ref === false) interval.unref();
  signal?.addEventListener('abort', abort, { once: true, [unstoppable]: true });
  try {
    while (!signal?.aborted) {
      if (beats === 0) {
        await new SafePromise((resolve) => {
          wake = resolve;
        });
      }
      for (; beats > 0; beats--) yield value;
    }
    throw aborted(signal);
  } finally {
    clearTimeout(interval);
    signal?.removeEventListener('abort', abort);
  }
}

class Scheduler {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  yield(): Promise<unknown> {
    return setImmediate(undefined);
  }

  wait(delay: unknown, options: unknown): Promise<unknown> {
    return setTimeout(delay, undefined, options);
  }
}

export const timersPromises = {
  setTimeout,
  setImmediate,
  setInterval,
  scheduler: new Scheduler(internal),
};
