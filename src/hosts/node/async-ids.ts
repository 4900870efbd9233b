// Which resource is running. Timers, immediates and ticks get an id, but only
// once a script has loaded `async_hooks`. Other jobs run as 0, as microtasks do in Node.
import { apply } from '../library/index.ts';
import type { Callback } from '../native.ts';

export interface Execution {
  readonly id: number;
  readonly triggerId: number;
  readonly resource: object;
}

const topLevel = {};
export const nothing: Execution = { id: 0, triggerId: 0, resource: topLevel };
const entryScript: Execution = { id: 1, triggerId: 0, resource: topLevel };
export const ids = { tracked: false, running: entryScript };
let lastId = entryScript.id;

export const newAsyncId = (): number => ++lastId;

export function newExecution(resource: object, triggerId = ids.running.id): Execution {
  return { id: newAsyncId(), triggerId, resource };
}

/** Gives a tick's callback an id of its own. Call it only if `ids.tracked`. */
export function tracked(callback: Callback): Callback {
  const execution = newExecution({ callback });
  return function (...parameters) {
    ids.running = execution;
    try {
      return apply(callback, this, parameters);
    } finally {
      ids.running = nothing;
    }
  };
}
