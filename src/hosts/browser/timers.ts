// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers
import { type Callback, native } from '../native.ts';
import { queueCallback } from '../web/jobs.ts';
import { NumberedJobs } from './numbered-jobs.ts';
import { requireFunction } from './tasks.ts';

const { invoke } = native;
const timers = new NumberedJobs();

function stepsFor(handler: unknown, parameters: unknown[]): () => void {
  if (typeof handler === 'function')
    return () => invoke(handler as Callback, globalThis, ...parameters);
  const text = `${handler}`;
  return () => invoke(() => native.compileScript(text, '[timer]')());
}

export function setTimeout(handler: unknown, delay: unknown = 0, ...parameters: unknown[]): number {
  const steps = stepsFor(handler, parameters);
  return timers.add(native.setWindowTimeout((delay as number) | 0), steps);
}

export function setInterval(
  handler: unknown,
  delay: unknown = 0,
  ...parameters: unknown[]
): number {
  const steps = stepsFor(handler, parameters);
  return timers.add(native.setWindowInterval((delay as number) | 0), steps, true);
}

export function clearTimeout(id: unknown = 0): void {
  timers.cancel(id);
}

export function clearInterval(id: unknown = 0): void {
  timers.cancel(id);
}

export function queueMicrotask(callback: Callback): void {
  requireFunction(callback, 'queueMicrotask');
  queueCallback(callback);
}
