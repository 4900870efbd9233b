// Unhandled rejections, which Node reports at the end of a drain.
import { process, SafeMap, SafeWeakMap } from '../library/index.ts';
import { Flag, flags, getContext, native } from '../native.ts';
import { Fifo } from '../web/fifo.ts';
import { isObject } from '../web/interfaces.ts';
import { noteError } from '../web/report.ts';
import { originOf, placeOfRejection } from '../web/stack.ts';
import { callInContext } from './async-hooks.ts';
import { raiseUncaught } from './exit.ts';

interface Rejection {
  reason: unknown;
  id: number;
  context: unknown;
  /** Where it happened, if the reason has no stack to say so. */
  place: object | undefined;
}

let unreported = new SafeMap<Promise<unknown>, Rejection>();
const reported = new SafeWeakMap<Promise<unknown>, number>();
const handledLate = new Fifo<[promise: Promise<unknown>, id: number]>();
let lastId = 0;

const hasStack = (reason: unknown): boolean => isObject(reason) && Object.hasOwn(reason, 'stack');

export function promiseRejected(
  promise: Promise<unknown>,
  rejected: boolean,
  reason: unknown,
): void {
  if (rejected) {
    const place = placeOfRejection(reason);
    unreported.set(promise, { reason, id: ++lastId, context: getContext(), place });
    flags[Flag.rejections] = 1;
    return;
  }
  const id = unreported.delete(promise) ? undefined : reported.get(promise);
  if (id === undefined) return;
  reported.delete(promise);
  handledLate.push([promise, id]);
  flags[Flag.rejections] = 1;
}

class UnhandledPromiseRejection extends Error {
  code = 'ERR_UNHANDLED_REJECTION';
  override name = 'UnhandledPromiseRejection';

  constructor(reason: unknown) {
    super(
      'This error originated either by throwing inside of an async function without a catch ' +
        'block, or by rejecting a promise which was not handled with .catch(). ' +
        `The promise rejected with the reason "${native.safeToString(reason)}".`,
    );
  }
}

function report(promise: Promise<unknown>, { reason, place }: Rejection): void {
  noteError(true, reason, () => originOf(place ?? reason));
  if (process.emit('unhandledRejection', reason, promise)) return;
  raiseUncaught(
    hasStack(reason) ? reason : new UnhandledPromiseRejection(reason),
    originOf(place),
    true,
  );
}

export function reportRejections(): boolean {
  const any = handledLate.size > 0 || unreported.size > 0;
  while (handledLate.size > 0) {
    const [promise, id] = handledLate.shift();
    if (process.emit('rejectionHandled', promise)) continue;
    process.emitWarning(
      `Promise rejection was handled asynchronously (rejection id: ${id})`,
      'PromiseRejectionHandledWarning',
    );
  }
  // A listener that throws loses the rest of the batch, as in Node.
  const batch = unreported;
  flags[Flag.rejections] = 0;
  if (batch.size > 0) unreported = new SafeMap();
  for (const [promise, rejection] of batch) {
    reported.set(promise, rejection.id);
    callInContext(rejection.context, report, undefined, [promise, rejection]);
  }
  return any;
}
