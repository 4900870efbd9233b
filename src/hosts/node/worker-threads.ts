// node:worker_threads, and how a worker differs from the main thread.
import {
  codes,
  type Exports,
  inspect,
  library,
  process,
  provide,
  types,
} from '../library/index.ts';
import { settings } from '../native.ts';
import { BroadcastChannel } from '../web/broadcast.ts';
import { isMarkedAsUntransferable, markAsUncloneable, structuredClone } from '../web/clone.ts';
import { outlet } from '../web/console.ts';
import { MessageChannel, MessagePort } from '../web/ports.ts';
import { takeOrders } from '../web/workers.ts';
import { fatalErrors } from './exit.ts';
import { receiveMessageOnPort } from './ports.ts';
import { environmentData, type Orders, type Report, SHARE_ENV, Worker } from './worker.ts';

let orders: (Orders & { port: MessagePort }) | undefined;

function canClone(value: unknown): boolean {
  try {
    structuredClone(value);
    return true;
  } catch {
    return false;
  }
}

// A clone of an error has only its message, stack and cause. Node sends its other properties too.
function errorReport(error: Exports): Report {
  if (!canClone(error)) return ['error', inspect(error)];
  if (!types.isNativeError(error)) return ['error', error];
  const properties: Exports = {};
  for (const key of new Set(['name', ...Object.getOwnPropertyNames(error)])) {
    const value = error[key];
    const enumerable = Object.getOwnPropertyDescriptor(error, key)?.enumerable ?? false;
    if (canClone(value))
      properties[key] = { value, enumerable, writable: true, configurable: true };
  }
  return ['error', error, properties];
}

/** Call before the process object is filled in. */
export function becomeWorker(): void {
  const [control, given] = takeOrders<Orders>();
  const tell = (report: Report): void => control.post(report, [], '');
  orders = given;
  const { name, text, environment, directory } = orders;
  Object.assign(settings, { name, text, environment, directory, arguments: orders.arguments });
  for (const [key, value] of orders.environmentData) environmentData.set(key, value);
  // As in Node, a worker's output goes through its parent, and waits while that is busy.
  outlet.write = (descriptor, data) => tell(['write', descriptor, data]);
  fatalErrors.show = (error) => tell(errorReport(error));
  process.chdir = (): never => {
    throw new codes.ERR_WORKER_UNSUPPORTED_OPERATION('process.chdir()');
  };
  tell(['online']);
}

provide('worker_threads', () => ({
  isMainThread: !orders,
  isInternalThread: false,
  threadId: settings.agent,
  threadName: orders?.threadName ?? '',
  parentPort: orders?.port ?? null,
  workerData: orders ? orders.workerData : null,
  resourceLimits: orders?.resourceLimits ?? {},
  BroadcastChannel,
  MessageChannel,
  MessagePort,
  SHARE_ENV,
  Worker,
  getEnvironmentData: (key: unknown): unknown => environmentData.get(key),
  setEnvironmentData(key: unknown, value: unknown): void {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
  isMarkedAsUntransferable,
  markAsUncloneable,
  markAsUntransferable: library('internal/buffer').markAsUntransferable,
  receiveMessageOnPort,
}));
