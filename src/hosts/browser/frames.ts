// Animation frames and idle callbacks.
import { type Callback, native, setContext } from '../native.ts';
import { dictionary, internal, refuseConstruction, shapeInterfaces } from '../web/interfaces.ts';
import { NumberedJobs } from './numbered-jobs.ts';
import { idleScheduling } from './scheduler.ts';
import { requireFunction } from './tasks.ts';

const frames = new NumberedJobs();
const idles = new NumberedJobs();

export function requestAnimationFrame(callback: Callback): number {
  requireFunction(callback, 'requestAnimationFrame');
  // Chromium gives the timestamp to a thousandth of a millisecond.
  return frames.add(native.requestFrame(), () =>
    native.invoke(callback, undefined, Math.floor(native.frameTime() * 1000) / 1000),
  );
}

export function cancelAnimationFrame(id: unknown): void {
  frames.cancel(id);
}

export class IdleDeadline {
  readonly #deadline: number | undefined;

  constructor(key: unknown = undefined) {
    refuseConstruction(key);
    this.#deadline = native.idleDeadline();
  }

  get didTimeout(): boolean {
    return this.#deadline === undefined;
  }

  timeRemaining(): number {
    // Rounded, or the error in the subtraction could make a period look longer than its 50 ms.
    return Math.max(Math.round(((this.#deadline ?? 0) - native.readClock()) * 1000) / 1000, 0);
  }
}

export function requestIdleCallback(callback: Callback, options: unknown = undefined): number {
  requireFunction(callback, 'requestIdleCallback');
  return idles.add(native.requestIdle(dictionary(options).timeout >>> 0), () => {
    setContext(idleScheduling);
    native.invoke(callback, undefined, new IdleDeadline(internal));
  });
}

export function cancelIdleCallback(id: unknown): void {
  idles.cancel(id);
}

shapeInterfaces(IdleDeadline);
