// The globals and hooks that a window and a worker both have.
import './fetch.ts';
import { atob, btoa } from '../library/buffer-binding.ts';
import { process, provide, withholdGlobal } from '../library/index.ts';
import { native, type Settings } from '../native.ts';
import { AbortController } from '../web/abort.ts';
import { DOMException } from '../web/dom-exception.ts';
import { defineEventHandler } from '../web/event-target.ts';
import { begin, sharedHooks } from '../web/globals.ts';
import { host } from '../web/host.ts';
import { expose, requireArguments } from '../web/interfaces.ts';
import { ErrorEvent, reportError, reportException } from './errors.ts';
import { cancelAnimationFrame, requestAnimationFrame } from './frames.ts';
import { origin } from './messaging.ts';
import { navigatorGlobals } from './navigator.ts';
import { PromiseRejectionEvent, promiseRejected, reportRejections } from './rejections.ts';
import { Scheduler, scheduler } from './scheduler.ts';
import { importDynamically, importMeta } from './scripts.ts';
import { TaskController, TaskPriorityChangeEvent, TaskSignal } from './task-signal.ts';
import { enforceRange, queueTask, TaskType } from './tasks.ts';
import { clearInterval, clearTimeout, queueMicrotask, setInterval, setTimeout } from './timers.ts';
import { Worker } from './worker.ts';

function base64Method(name: 'atob' | 'btoa', problem: string): (text: unknown) => string {
  const method = (...parameters: [text: unknown]): string => {
    requireArguments(parameters.length, 'data');
    const result = { atob, btoa }[name](`${parameters[0]}`);
    if (typeof result === 'string') return result;
    throw new DOMException(
      `Failed to execute '${name}' on 'Window': The string to be ${problem}.`,
      'InvalidCharacterError',
    );
  };
  return Object.defineProperty(method, 'name', { value: name });
}

for (const type of ['message', 'messageerror', 'rejectionhandled', 'unhandledrejection']) {
  defineEventHandler(globalThis, type);
}
expose({
  ...navigatorGlobals,
  ErrorEvent,
  PromiseRejectionEvent,
  Scheduler,
  TaskController,
  TaskPriorityChangeEvent,
  TaskSignal,
  Worker,
  atob: base64Method('atob', 'decoded is not correctly encoded'),
  btoa: base64Method('btoa', 'encoded contains characters outside of the Latin1 range'),
  cancelAnimationFrame,
  clearInterval,
  clearTimeout,
  isSecureContext: true,
  origin,
  queueMicrotask,
  reportError,
  requestAnimationFrame,
  scheduler,
  self: globalThis,
  setInterval,
  setTimeout,
});

// What the library's streams and blobs ask of Node.
process.nextTick = queueMicrotask;
provide('internal/process/task_queues', () => ({ queueMicrotask }));
provide('internal/abort_controller', () => ({ AbortController }));
provide('timers', () => ({ setImmediate: host.queueSoon }));

host.queueSoon = (steps) => queueTask(TaskType.event, steps);
host.callListener = native.invoke;
host.startAbortTimer = (steps, delay) =>
  queueTask(TaskType.timer, steps, enforceRange(delay, 'delay'));

export const browserHooks = {
  ...sharedHooks,
  reportRejections,
  reportException,
  promiseRejected,
  importDynamically,
  importMeta,
};

/** The first step of `start`. */
export function beginInBrowser(settings: Settings): void {
  begin(settings);
  expose({ crossOriginIsolated: settings.isolated });
  if (!settings.isolated) withholdGlobal('SharedArrayBuffer');
}
