// How Node's EventTarget differs from a browser's.
import { apply, type Exports, inspect, library, process } from '../library/index.ts';
import type { Callback } from '../native.ts';
import { AbortSignal } from '../web/abort.ts';
import { EventTarget } from '../web/event-target.ts';
import { nextTick } from './ticks.ts';

const EventEmitter = library('events');
const { kMaxEventTargetListeners: limit, kMaxEventTargetListenersWarned: warned } = EventEmitter;

function throwOnTick(error: unknown): void {
  nextTick(() => {
    throw error;
  });
}

/** What a listener throws, or its promise rejects with, becomes an uncaught exception. */
export function callListener(listener: Callback, target: object, argument: unknown): void {
  try {
    const result: Exports = apply(listener, target, [argument]);
    if (typeof result?.then === 'function') result.then(undefined, throwOnTick);
  } catch (error) {
    throwOnTick(error);
  }
}

export function listenerAdded(target: Exports, type: string, count: number): void {
  const most = target[limit];
  if (most === 0 || count <= most || target[warned]) return;
  target[warned] = true;
  const message = `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ${inspect(target, { depth: -1 })}. MaxListeners is ${most}. Use events.setMaxListeners() to increase limit`;
  process.emitWarning(
    Object.assign(new Error(message), { name: 'MaxListenersExceededWarning', target, type, count }),
  );
}

Object.defineProperty(EventTarget.prototype, limit, {
  value: EventEmitter.defaultMaxListeners,
  writable: true,
});
Object.defineProperty(AbortSignal.prototype, limit, { value: 0, writable: true });
