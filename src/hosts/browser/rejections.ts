// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
import { type Exports, SafeMap, SafeWeakMap } from '../library/index.ts';
import { Flag, flags } from '../native.ts';
import { Event } from '../web/event.ts';
import { fire } from '../web/event-target.ts';
import { isObject, shapeInterfaces, wrongType } from '../web/interfaces.ts';
import { noteError, printError } from '../web/report.ts';
import { originOf, placeOfRejection } from '../web/stack.ts';
import { queueTask, TaskType } from './tasks.ts';

export class PromiseRejectionEvent extends Event {
  readonly #promise: object;
  readonly #reason: unknown;

  constructor(type: unknown, init: Exports) {
    super(type, init);
    if (!isObject(init?.promise)) throw wrongType('promise', 'object', init?.promise);
    this.#promise = init.promise;
    this.#reason = init.reason;
  }

  get promise(): object {
    return this.#promise;
  }
  get reason(): unknown {
    return this.#reason;
  }
}

interface Rejection {
  reason: unknown;
  /** Where it happened, if the reason has no stack to say so. */
  place: object | undefined;
  reported: boolean;
}

const unhandled = new SafeWeakMap<object, Rejection>();
let fresh = new SafeMap<object, Rejection>();

export function promiseRejected(
  promise: Promise<unknown>,
  rejected: boolean,
  reason: unknown,
): void {
  if (rejected) {
    fresh.set(promise, { reason, place: placeOfRejection(reason), reported: false });
    flags[Flag.rejections] = 1;
    return;
  }
  const rejection = fresh.delete(promise) ? undefined : unhandled.get(promise);
  if (!rejection) return;
  unhandled.delete(promise);
  if (!rejection.reported) return;
  queueTask(TaskType.event, () =>
    fire(
      globalThis,
      new PromiseRejectionEvent('rejectionhandled', { promise, reason: rejection.reason }),
    ),
  );
}

function notify(batch: Map<object, Rejection>): void {
  for (const [promise, rejection] of batch) {
    if (!unhandled.has(promise)) continue;
    const { reason, place } = rejection;
    noteError(true, reason, () => originOf(place ?? reason));
    if (
      fire(
        globalThis,
        new PromiseRejectionEvent('unhandledrejection', { cancelable: true, promise, reason }),
      )
    ) {
      printError('Uncaught (in promise) ', reason, originOf(place ?? reason));
    }
    rejection.reported = true;
  }
}

/** The last step of a checkpoint. */
export function reportRejections(): boolean {
  flags[Flag.rejections] = 0;
  if (fresh.size === 0) return false;
  const batch = fresh;
  fresh = new SafeMap();
  for (const [promise, rejection] of batch) unhandled.set(promise, rejection);
  queueTask(TaskType.event, () => notify(batch));
  return false;
}

shapeInterfaces(PromiseRejectionEvent);
