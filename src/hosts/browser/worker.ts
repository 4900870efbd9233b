// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
import type { Exports } from '../library/index.ts';
import { native, settings } from '../native.ts';
import { transferList } from '../web/clone.ts';
import { DOMException } from '../web/dom-exception.ts';
import type { End } from '../web/end.ts';
import { Event } from '../web/event.ts';
import { defineEventHandler, EventTarget, fire } from '../web/event-target.ts';
import { locateUrl } from '../web/file-urls.ts';
import { dictionary, requireArguments, shapeInterfaces } from '../web/interfaces.ts';
import { type Launch, prepareWorker } from '../web/workers.ts';
import { announceError, ErrorEvent, type ErrorReport } from './errors.ts';
import { deliverTo, origin } from './messaging.ts';
import { canLoad } from './scripts.ts';
import { fetchTime, publicAddress, resolveAddress, site } from './site.ts';
import { queueTask, TaskType } from './tasks.ts';

export interface Orders {
  url: string;
  isModule: boolean;
  name: string;
  root: string;
}

function scriptUrl(address: string): string {
  const failure = (reason: string, name: string): DOMException =>
    new DOMException(`Failed to construct 'Worker': ${reason}`, name);
  let url: string;
  try {
    url = resolveAddress(address);
  } catch {
    throw failure(`'${address}' is not a valid URL.`, 'SyntaxError');
  }
  if (/^(file|data):/.test(url)) return url;
  throw failure(`Script at '${url}' cannot be accessed from origin '${origin}'.`, 'SecurityError');
}

export class Worker extends EventTarget {
  readonly #end: End;
  #id = 0;
  #terminated = false;

  constructor(...parameters: [url: unknown, options?: Exports]) {
    requireArguments(parameters.length, 'scriptURL');
    super();
    const { name = '', type = 'classic' } = dictionary(parameters[1]);
    if (type !== 'classic' && type !== 'module') {
      throw new TypeError(
        `Failed to construct 'Worker': The provided value '${type}' is not a valid enum value of type WorkerType.`,
      );
    }
    const url = scriptUrl(`${parameters[0]}`);
    const root = site.root ?? settings.directory;
    const orders: Orders = { url, isModule: type === 'module', name: `${name}`, root };
    const launch = prepareWorker(orders, []);
    this.#end = launch.end;
    deliverTo(this, this.#end);
    // The page fetches the script, so a worker cannot start while the page is busy.
    queueTask(TaskType.workerStart, () => this.#start(launch, url), fetchTime);
  }

  #start(launch: Launch, url: string): void {
    if (this.#terminated || !canLoad(url)) {
      launch.cancel();
      if (!this.#terminated)
        native.write(2, `Failed to load the worker's script: ${publicAddress(url)}\n`);
      this.#report(null);
      return;
    }
    const { control } = launch;
    control.mailbox = {
      arrived: () => {
        this.#end.collect();
        const report = control.messages.shift().data as ErrorReport | null;
        queueTask(TaskType.portMessage, () => this.#report(report));
      },
      peerClosed: () => {
        const status = native.joinWorker(this.#id);
        if (status === undefined) native.write(2, `The worker ${url} ran out of memory\n`);
      },
      close() {},
      abandon() {},
    };
    this.#id = launch.start(url.startsWith('file:') ? locateUrl(url).path : url);
  }

  /** Without a report, the script could not be loaded. */
  #report(report: ErrorReport | null): void {
    if (this.#terminated) return;
    if (!report) {
      fire(this, new Event('error', { cancelable: true }));
      return;
    }
    const event = new ErrorEvent('error', { ...report, cancelable: true, error: null });
    if (fire(this, event)) announceError(report);
  }

  postMessage(...parameters: [message: unknown, options?: unknown]): void {
    requireArguments(parameters.length, 'message');
    this.#end.post(parameters[0], transferList(parameters[1]), "'postMessage' on 'Worker'");
  }

  terminate(): void {
    this.#terminated = true;
    this.#end.mailbox?.close();
    native.stopWorker(this.#id);
  }
}

for (const type of ['error', 'message', 'messageerror']) defineEventHandler(Worker.prototype, type);
shapeInterfaces(Worker);
