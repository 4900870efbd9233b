import { native, type Slot } from '../native.ts';
import { once } from '../web/jobs.ts';

/** In the order of `task_types` in browser_natives.cpp. */
export const TaskType = {
  timer: 0,
  postedMessage: 1,
  portMessage: 2,
  event: 3,
  module: 4,
  scheduler: 5,
  continuation: 6,
  fetch: 7,
  workerStart: 8,
} as const;

export const priorities: readonly string[] = ['user-blocking', 'user-visible', 'background'];
export const Priority = { userVisible: 1, background: 2 } as const;

/** Queues a task of ordinary priority. */
export function queueTask(type: number, steps: () => void, delay = 0): Slot {
  return once(native.queueTask(type, Priority.userVisible, 0, delay), steps);
}

export function requireFunction(value: unknown, method: string, holder = 'Window'): void {
  if (typeof value === 'function') return;
  throw new TypeError(
    `Failed to execute '${method}' on '${holder}': parameter 1 is not of type 'Function'.`,
  );
}

/** Web IDL's `[EnforceRange] unsigned long long`. */
export function enforceRange(value: unknown, name: string): number {
  const number = Math.trunc(+(value as number));
  if (number >= 0 && number <= Number.MAX_SAFE_INTEGER) return number;
  throw new TypeError(`The ${name} is outside the 'unsigned long long' value range.`);
}
