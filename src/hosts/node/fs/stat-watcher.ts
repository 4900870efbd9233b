// fs.watchFile, which asks for a file's status at intervals, as libuv's uv_fs_poll does.
import { native } from '../../native.ts';
import { clearTimeout, setTimeout } from '../timers.ts';
import type { Path } from './natives.ts';
import { perform, quietStatus, status, statusFields } from './requests.ts';

// All but the link count, the special device, the two counts of blocks and the time of access.
const compared = [0, 1, 3, 4, 7, 8, 12, 13, 14, 15, 16, 17];

export class StatWatcher {
  declare onchange: (errno: number, both: Float64Array | BigInt64Array) => void;
  readonly #bigint: boolean;
  #previous = new BigInt64Array(statusFields);
  #lastErrno: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #referenced = true;
  #closed = false;

  constructor(bigint: boolean) {
    this.#bigint = bigint;
  }

  start(path: Path, interval: number): void {
    const period = Math.min(Math.max(interval, 1), 2 ** 31 - 1);
    const began = native.readClock();
    const oncomplete = (_: unknown, errno: unknown): void => {
      if (this.#closed) return;
      const wait = period - (Math.floor(native.readClock() - began) % period);
      this.#timer = setTimeout(() => this.start(path, interval), wait);
      if (!this.#referenced) this.#timer.unref();
      this.#compare(errno as number);
    };
    perform(quietStatus, { oncomplete }, undefined, path);
  }

  #compare(errno: number): void {
    const previous = this.#previous;
    const current = errno < 0 ? new BigInt64Array(statusFields) : status.integers.slice();
    const changed =
      errno !== (this.#lastErrno ?? 0) ||
      (errno === 0 && this.#lastErrno === 0 && compared.some((i) => current[i] !== previous[i]));
    this.#lastErrno = errno;
    if (errno === 0) this.#previous = current;
    if (!changed) return;
    const both = BigInt64Array.of(...current, ...previous);
    this.onchange(errno, this.#bigint ? both : Float64Array.from(both, Number));
  }

  ref(): void {
    this.#referenced = true;
    this.#timer?.ref();
  }

  unref(): void {
    this.#referenced = false;
    this.#timer?.unref();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  getAsyncId(): number {
    return 0;
  }
}
