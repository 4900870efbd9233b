// The timers that Node's library sets for itself, such as a socket's time-out.
import { codes, process, provide, validators } from '../library/index.ts';
import type { Callback } from '../native.ts';
import { longestDelay, Timeout } from './timers.ts';

function getTimerDuration(delay: number, name: string): number {
  validators.validateNumber(delay, name);
  if (!(delay >= 0 && delay < Infinity))
    throw new codes.ERR_OUT_OF_RANGE(name, 'a non-negative finite number', delay);
  if (delay <= longestDelay) return delay;
  process.emitWarning(
    `${delay} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${longestDelay}.`,
    'TimeoutOverflowWarning',
  );
  return longestDelay;
}

const setUnrefTimeout = (callback: Callback, delay: number, ...parameters: unknown[]): Timeout =>
  new Timeout(callback, delay, parameters, false).unref();

provide('internal/timers', () => ({
  TIMEOUT_MAX: longestDelay,
  kTimeout: Symbol('timeout'),
  getTimerDuration,
  setUnrefTimeout,
  reuseOrCreateUnrefTimeout: (_spent: unknown, callback: Callback, delay: number, owner: unknown) =>
    setUnrefTimeout(callback, delay, owner),
}));
