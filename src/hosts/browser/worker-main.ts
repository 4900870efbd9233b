// A Web Worker's global scope. This runs when the snapshot is made; a worker begins at `start`.
import { type Hooks, native } from '../native.ts';
import { transferList } from '../web/clone.ts';
import type { End } from '../web/end.ts';
import { EventTarget } from '../web/event-target.ts';
import {
  expose,
  refuseConstruction,
  requireArguments,
  shapeInterfaces,
} from '../web/interfaces.ts';
import { endOf } from '../web/ports.ts';
import { printError } from '../web/report.ts';
import { originOf } from '../web/stack.ts';
import { takeOrders } from '../web/workers.ts';
import { unhandledErrors } from './errors.ts';
import { beginInBrowser, browserHooks } from './globals.ts';
import { deliverTo } from './messaging.ts';
import { importScript, moduleAt, runWorkerScript, withImports } from './scripts.ts';
import { parseUrl, publicAddress, resolveAddress, site } from './site.ts';
import type { Orders } from './worker.ts';

class WorkerGlobalScope extends EventTarget {
  constructor() {
    refuseConstruction(undefined);
    super();
  }
}

class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}

let orders: Orders;
let end: End;

function postMessage(...parameters: [message: unknown, options?: unknown]): void {
  requireArguments(parameters.length, 'message');
  end.post(
    parameters[0],
    transferList(parameters[1]),
    "'postMessage' on 'DedicatedWorkerGlobalScope'",
  );
}

function importScripts(...addresses: unknown[]): void {
  if (orders.isModule) {
    throw new TypeError(
      "Failed to execute 'importScripts' on 'WorkerGlobalScope': Module scripts don't support importScripts().",
    );
  }
  for (const url of addresses.map((address) => resolveAddress(`${address}`))) importScript(url);
}

// A module that cannot be fetched or parsed never runs, and the parent hears only that it failed.
function loadsWhole(url: string): boolean {
  try {
    withImports(moduleAt(url));
    return true;
  } catch (error) {
    printError('Uncaught ', error, originOf(error));
    return false;
  }
}

const close = (): void => native.stopAfterTask();

shapeInterfaces(WorkerGlobalScope, DedicatedWorkerGlobalScope);
Object.setPrototypeOf(globalThis, DedicatedWorkerGlobalScope.prototype);
expose({ DedicatedWorkerGlobalScope, WorkerGlobalScope, close, importScripts, postMessage });
Object.defineProperty(globalThis, 'location', {
  get: () => parseUrl(publicAddress(orders.url), orders.url),
  enumerable: true,
  configurable: true,
});

export const hooks: Hooks = {
  ...browserHooks,
  start(settings) {
    beginInBrowser(settings);
    const [control, given] = takeOrders<Orders>();
    orders = given;
    site.root = orders.root;
    end = endOf(given.port) as End;
    expose({ name: orders.name });
    unhandledErrors.take = (report) => control.post(report, [], '');
    if (orders.isModule && !loadsWhole(orders.url)) {
      control.post(null, [], '');
      close();
      return;
    }
    runWorkerScript(orders.url, orders.isModule);
    deliverTo(globalThis, end);
  },
};
