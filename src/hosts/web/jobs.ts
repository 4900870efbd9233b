// The script side of the loop's jobs. C++ decides what runs next and names it by its slot.
import { type Callback, native, type Slot, setContext, settings } from '../native.ts';

export const run: unique symbol = Symbol('run');

export interface Job {
  [run](slot: Slot): void;
}

/** By slot. A job removes itself when it will not run again. */
export const jobs: (Job | undefined)[] = [];

const { nextJob, enqueueMicrotask } = native;

/** What a microtask is for, as a trace tells it. */
export const Role = { callback: 0, moduleBody: 1, mutation: 2 } as const;

export function queueCallback(callback: Callback, role: number = Role.callback): void {
  if (settings.watch) settings.watch.queueMicrotask(callback, role);
  else enqueueMicrotask(callback);
}

/** It has no `catch`: an exception must reach C++ from the place where it was thrown. */
export function runJobs(first: Slot): void {
  for (let slot = first; slot >= 0; slot = nextJob()) {
    (jobs[slot] as Job)[run](slot);
    setContext(undefined);
  }
}

class Once implements Job {
  readonly #steps: () => void;

  constructor(steps: () => void) {
    this.#steps = steps;
  }

  [run](slot: Slot): void {
    jobs[slot] = undefined;
    this.#steps();
  }
}

/** Gives the job in `slot` its body. */
export function once(slot: Slot, steps: () => void): Slot {
  jobs[slot] = new Once(steps);
  return slot;
}

export function cancel(slot: Slot): void {
  jobs[slot] = undefined;
  native.cancel(slot);
}
