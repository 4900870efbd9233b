// The script side of the loop's jobs. C++ decides what runs next and names it by its slot.
import { native, type Slot, setContext } from '../native.ts';

export const run: unique symbol = Symbol('run');

export interface Job {
  [run](slot: Slot): void;
}

/** By slot. A job removes itself when it will not run again. */
export const jobs: (Job | undefined)[] = [];

const { nextJob } = native;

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
