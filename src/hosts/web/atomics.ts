// Atomics for a run that must know who waits for what: see agents/futex.cpp. Each function first
// calls V8's own in a way that cannot wait, which checks the arguments.
import { apply, type Exports, SafeMap, types } from '../library/index.ts';
import { type Callback, native, settings } from '../native.ts';

const outcomes = ['ok', 'not-equal', 'timed-out'];
const operations = 'add and compareExchange exchange load or store sub xor'.split(' ');
const atomics: Exports = Atomics;
const real: Exports = {};
for (const name of Object.getOwnPropertyNames(atomics)) real[name] = atomics[name];

const promises = new SafeMap<number, (outcome: string) => void>();
let lastPromise = 0;

const toIndex = (index: unknown): number => Math.trunc(+(index as number)) || 0;
const byteOffset = (array: unknown, at: number): number =>
  at * (types.isBigInt64Array(array) ? 8 : 4);

function beginWait(check: Callback, parameters: Exports[], promise: number): Exports {
  const [array, index, value, timeout] = parameters;
  const at = toIndex(index);
  const expected = types.isBigInt64Array(array) ? BigInt.asIntN(64, value) : value | 0;
  const time = +timeout;
  if (settings.simulated) native.shareMemory();
  const early: Exports = check(array, at, expected, 0);
  if ((early.value ?? early) === 'not-equal') return 'not-equal';
  if (time <= 0) return 'timed-out';
  const limit = Number.isNaN(time) ? Number.POSITIVE_INFINITY : time;
  return outcomes[native.futexWait(array, byteOffset(array, at), expected, limit, promise)];
}

function replace(name: string, steps: Callback): void {
  atomics[name] = Object.defineProperties(steps, {
    name: { value: name },
    length: { value: real[name].length },
  });
}

export function takeOverWaiting(): void {
  replace('wait', (...parameters) => beginWait(real.wait, parameters, 0));
  replace('waitAsync', (...parameters) => {
    const id = ++lastPromise;
    const value = beginWait(real.waitAsync, parameters, id);
    if (value) return { async: false, value };
    return { async: true, value: new Promise((resolve) => promises.set(id, resolve)) };
  });
  replace('notify', (array, index, count) => {
    const at = toIndex(index);
    real.notify(array, at, 0);
    const most = count === undefined ? Number.POSITIVE_INFINITY : toIndex(count);
    const ours = native.futexNotify(array, byteOffset(array, at), most);
    return ours + real.notify(array, at, most - ours); // WebAssembly waits with V8
  });
  if (!settings.simulated) return;
  // Each operation is a point at which another simulated agent may run.
  for (const name of operations) {
    replace(name, (...parameters) => {
      native.shareMemory();
      return apply(real[name], undefined, parameters);
    });
  }
}

/** The hook by which C++ settles a waitAsync. */
export function woken(promise: number, timedOut: boolean): void {
  promises.get(promise)?.(timedOut ? 'timed-out' : 'ok');
  promises.delete(promise);
}
