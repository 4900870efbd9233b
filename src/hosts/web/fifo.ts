/** A first-in first-out queue that uses no array method, since a script can patch those. */
export class Fifo<T> {
  #items: (T | undefined)[] = [];
  #head = 0;
  #tail = 0;

  get size(): number {
    return this.#tail - this.#head;
  }

  push(item: T): void {
    this.#items[this.#tail++] = item;
  }

  /** The queue must not be empty. */
  shift(): T {
    const items = this.#items;
    const item = items[this.#head] as T;
    items[this.#head++] = undefined;
    if (this.#head >= 1024 && this.#head >= this.size) {
      const rest: (T | undefined)[] = [];
      for (let i = this.#head; i < this.#tail; i++) rest[i - this.#head] = items[i];
      this.#items = rest;
      this.#tail = rest.length;
      this.#head = 0;
    }
    return item;
  }
}
