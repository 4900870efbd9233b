import { SafeMap } from '../library/index.ts';
import type { Slot } from '../native.ts';
import { cancel, jobs, run } from '../web/jobs.ts';

/** Jobs that a script knows by number. Timers, frames and idle callbacks each have their own. */
export class NumberedJobs {
  readonly #slots = new SafeMap<number, Slot>();
  #lastId = 0;

  add(slot: Slot, steps: () => void, repeats = false): number {
    const id = ++this.#lastId;
    this.#slots.set(id, slot);
    jobs[slot] = new NumberedJob(repeats ? undefined : this.#slots, id, steps);
    return id;
  }

  cancel(given: unknown): void {
    const id = (given as number) | 0;
    const slot = this.#slots.get(id);
    if (slot === undefined) return;
    this.#slots.delete(id);
    cancel(slot);
  }
}

class NumberedJob {
  /** The table to leave on running, unless the job repeats. */
  readonly #table: Map<number, Slot> | undefined;
  readonly #id: number;
  readonly #steps: () => void;

  constructor(table: Map<number, Slot> | undefined, id: number, steps: () => void) {
    this.#table = table;
    this.#id = id;
    this.#steps = steps;
  }

  [run](slot: Slot): void {
    if (this.#table?.delete(this.#id)) jobs[slot] = undefined;
    this.#steps();
  }
}
