import { SafeSet } from '../library/index.ts';

/** The signals that follow a long-lived one. It keeps alive only those that someone listens to. */
export class Followers<Signal extends object> {
  #all: WeakRef<Signal>[] = [];
  #pruneAt = 64;
  readonly #retained = new SafeSet<Signal>();

  add(signal: Signal): void {
    if (this.#all.push(new WeakRef(signal)) < this.#pruneAt) return;
    this.#all = this.#all.filter((reference) => reference.deref());
    this.#pruneAt = 2 * this.#all.length + 64;
  }

  retain(signal: Signal, heard: boolean): void {
    if (heard) this.#retained.add(signal);
    else this.#retained.delete(signal);
  }

  /** Oldest first. */
  living(): Signal[] {
    return this.#all.flatMap((reference) => reference.deref() ?? []);
  }
}
