// The browser host. This runs when the snapshot is made; a run begins at `start`.
import * as base64 from '../library/buffer-binding.ts';
import { type Hooks, native } from '../native.ts';
import { DOMException } from '../web/dom-exception.ts';
import { defineEventHandler, EventTarget } from '../web/event-target.ts';
import { begin, sharedHooks } from '../web/globals.ts';
import { host } from '../web/host.ts';
import { expose, refuseConstruction, shapeInterfaces } from '../web/interfaces.ts';
import { ErrorEvent, reportError, reportException } from './errors.ts';
import {
  cancelAnimationFrame,
  cancelIdleCallback,
  IdleDeadline,
  requestAnimationFrame,
  requestIdleCallback,
} from './frames.ts';
import { origin, postMessage } from './messaging.ts';
import { PromiseRejectionEvent, promiseRejected, reportRejections } from './rejections.ts';
import { Scheduler, scheduler } from './scheduler.ts';
import { importDynamically, importMeta, runEntry } from './scripts.ts';
import { TaskController, TaskPriorityChangeEvent, TaskSignal } from './task-signal.ts';
import { enforceRange, queueTask, TaskType } from './tasks.ts';
import { clearInterval, clearTimeout, queueMicrotask, setInterval, setTimeout } from './timers.ts';

class Window extends EventTarget {
  constructor() {
    refuseConstruction(undefined);
    super();
  }
}

function base64Result(result: string | number, method: string, problem: string): string {
  if (typeof result === 'string') return result;
  throw new DOMException(
    `Failed to execute '${method}' on 'Window': The string to be ${problem}.`,
    'InvalidCharacterError',
  );
}

shapeInterfaces(Window);
Object.setPrototypeOf(globalThis, Window.prototype);
Object.defineProperty(globalThis, 'window', { value: globalThis, enumerable: true });
for (const type of ['load', 'message', 'messageerror', 'rejectionhandled', 'unhandledrejection']) {
  defineEventHandler(globalThis, type);
}
expose({
  ErrorEvent,
  IdleDeadline,
  PromiseRejectionEvent,
  Scheduler,
  TaskController,
  TaskPriorityChangeEvent,
  TaskSignal,
  Window,
  atob: (text: unknown) =>
    base64Result(base64.atob(`${text}`), 'atob', 'decoded is not correctly encoded'),
  btoa: (text: unknown) =>
    base64Result(
      base64.btoa(`${text}`),
      'btoa',
      'encoded contains characters outside of the Latin1 range',
    ),
  cancelAnimationFrame,
  cancelIdleCallback,
  clearInterval,
  clearTimeout,
  crossOriginIsolated: true,
  isSecureContext: true,
  origin,
  postMessage,
  queueMicrotask,
  reportError,
  requestAnimationFrame,
  requestIdleCallback,
  scheduler,
  self: globalThis,
  setInterval,
  setTimeout,
});

host.callListener = native.invoke;
host.startAbortTimer = (steps, delay) =>
  queueTask(TaskType.timer, steps, enforceRange(delay, 'delay'));

export const hooks: Hooks = {
  ...sharedHooks,
  start(settings) {
    begin(settings);
    runEntry();
  },
  reportRejections,
  reportException,
  promiseRejected,
  importDynamically,
  importMeta,
};
