// Which resource is running. Timers, immediates, ticks and `queueMicrotask` get an id, but only
// once a script has loaded `async_hooks`. Other jobs run as 0, as promise jobs do in Node.
import { apply } from '../library/index.ts';
import type { Callback } from '../native.ts';

export interface Execution {
  readonly id: number;
  readonly triggerId: number;
  readonly resource: object;
}

const topLevel = {};
export const entryScript: Execution = { id: 1, triggerId: 0, resource: topLevel };
export const ids = { tracked: false, running: { id: 0, triggerId: 0, resource: topLevel } };
let lastId = entryScript.id;

export function newExecution(resource: object, triggerId = ids.running.id): Execution {
  return { id: ++lastId, triggerId, resource };
}

export function runAs(
  execution: Execution,
  callback: Callback,
  receiver: unknown,
  parameters: unknown[],
): unknown {
  const outer = ids.running;
  ids.running = execution;
  try {
    return apply(callback, receiver, parameters);
  } finally {
    ids.running = outer;
  }
}

/** Gives a job's callback an id of its own. Call it only if `ids.tracked`. */
export function tracked(callback: Callback, resource: object = { callback }): Callback {
  const execution = newExecution(resource);
  return function (...parameters) {
    return runAs(execution, callback, this, parameters);
  };
}
