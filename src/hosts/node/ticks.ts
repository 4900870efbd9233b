// The tick queue. Like V8's microtask queue it is only storage: the loop says when it is emptied.
import { apply, process, validators } from '../library/index.ts';
import { type Callback, Flag, flags, getContext, native, setContext, settings } from '../native.ts';
import { queueCallback } from '../web/jobs.ts';
import { ids, tracked } from './async-ids.ts';

// A ring in which a tick takes four places, so that queueing one allocates nothing.
const Field = { callback: 0, parameters: 1, context: 2, id: 3 } as const;
const stride = 4;
const smallest = 256 * stride;

const newRing = (size: number): unknown[] => new Array(size).fill(undefined);

// Unlike `slice`, it asks nothing of a script's `Array`.
const { toSpliced } = Array.prototype;
const copyOf = (ring: unknown[]): unknown[] => apply(toSpliced, ring, [0, 0]);

const queue = { ring: newRing(smallest), head: 0, tail: 0 };

function grow(): void {
  const { ring, head } = queue;
  const larger = newRing(ring.length * 2);
  for (let i = 0; i < ring.length; i++) larger[i] = ring[(head + i) & (ring.length - 1)];
  queue.ring = larger;
  queue.head = 0;
  queue.tail = ring.length;
}

export function nextTick(callback: Callback, ...parameters: unknown[]): void {
  if (typeof callback !== 'function') validators.validateFunction(callback, 'callback');
  if (process._exiting) return;
  const { ring, tail } = queue;
  ring[tail + Field.callback] = ids.tracked ? tracked(callback) : callback;
  if (parameters.length > 0) ring[tail + Field.parameters] = parameters;
  const context = getContext();
  if (context !== undefined) ring[tail + Field.context] = context;
  if (settings.observed) ring[tail + Field.id] = native.tickQueued();
  queue.tail = (tail + stride) & (ring.length - 1);
  if (queue.tail === queue.head) grow();
  flags[Flag.ticks] = 1;
}

function runNext(): void {
  const { ring, head } = queue;
  const callback = ring[head + Field.callback] as Callback;
  const parameters = ring[head + Field.parameters] as unknown[] | undefined;
  setContext(ring[head + Field.context]);
  ring[head + Field.callback] =
    ring[head + Field.parameters] =
    ring[head + Field.context] =
      undefined;
  queue.head = (head + stride) & (ring.length - 1);
  // A store into an old array of a new function costs as much as the rest of a tick.
  if (queue.head === 0) queue.ring = copyOf(ring);
  if (parameters === undefined) callback();
  else apply(callback, undefined, parameters);
}

function runNextObserved(): void {
  let threw = true;
  native.tickStarted(queue.ring[queue.head + Field.id] as number);
  try {
    runNext();
    threw = false;
  } finally {
    native.tickFinished(threw);
  }
}

export function runTicks(): void {
  if (settings.observed) while (queue.head !== queue.tail) runNextObserved();
  else while (queue.head !== queue.tail) runNext();
  setContext(undefined);
  flags[Flag.ticks] = 0;
  if (queue.ring.length > smallest * 64) {
    queue.ring = newRing(smallest);
    queue.head = queue.tail = 0;
  }
}

export function queueMicrotask(callback: Callback): void {
  if (typeof callback !== 'function') validators.validateFunction(callback, 'callback');
  queueCallback(callback);
}
