// The listeners of one event type on one target. It is a linked list, so that it can change while
// an event is dispatched; Node's `events.getEventListeners` walks it by these field names.
import { SafeMap } from '../library/index.ts';

export interface Listener {
  /** A function, or an object with `handleEvent`. */
  readonly listener: object;
  readonly capture: boolean;
  readonly once: boolean;
  readonly passive: boolean;
  /** Node: it was added with `on`, and gets the event's value in place of the event. */
  readonly wantsValue: boolean;
  /** Node: it runs even after stopImmediatePropagation(). */
  readonly unstoppable: boolean;
  serial: number;
  removed: boolean;
  previous: Listener | undefined;
  next: Listener | undefined;
  /** Undoes the listener's tie to its AbortSignal. */
  untie: (() => void) | undefined;
}

/** A longer list is not searched, but indexed. */
const longestSearched = 16;

export class Listeners {
  next: Listener | undefined;
  size = 0;
  /** How many have ever been added. */
  serial = 0;
  #last: Listener | undefined;
  /** Those that do not capture, and those that do. */
  #index: Map<unknown, Listener>[] | undefined;

  find(callback: unknown, capture: boolean): Listener | undefined {
    if (!this.#index && this.size > longestSearched) {
      this.#index = [new SafeMap(), new SafeMap()];
      for (let entry = this.next; entry; entry = entry.next) this.#note(entry);
    }
    if (this.#index) return this.#index[+capture].get(callback);
    let entry = this.next;
    while (entry && (entry.listener !== callback || entry.capture !== capture)) entry = entry.next;
    return entry;
  }

  add(entry: Listener): void {
    entry.serial = ++this.serial;
    entry.previous = this.#last;
    (this.#last ?? this).next = entry;
    this.#last = entry;
    this.size++;
    this.#note(entry);
  }

  #note(entry: Listener): void {
    this.#index?.[+entry.capture].set(entry.listener, entry);
  }

  /** The entry keeps its `next`, so that a dispatch that has reached it can go on. */
  remove(entry: Listener): void {
    entry.removed = true;
    (entry.previous ?? this).next = entry.next;
    if (entry.next) entry.next.previous = entry.previous;
    else this.#last = entry.previous;
    this.size--;
    this.#index?.[+entry.capture].delete(entry.listener);
    entry.untie?.();
  }
}
