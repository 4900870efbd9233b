// The globals and hooks that both hosts have.
import { defineLazily, provide } from '../library/index.ts';
import { flags, isNode, type Settings, settings } from '../native.ts';
import { AbortController, AbortSignal } from './abort.ts';
import { woken } from './atomics.ts';
import { BroadcastChannel } from './broadcast.ts';
import { structuredClone } from './clone.ts';
import { console } from './console.ts';
import { Crypto, crypto, SubtleCrypto } from './crypto/index.ts';
import { DOMException, QuotaExceededError } from './dom-exception.ts';
import { collect } from './end.ts';
import { CustomEvent, Event, MessageEvent } from './event.ts';
import { EventTarget } from './event-target.ts';
import { fetchGlobals } from './fetch/index.ts';
import { expose, keepFast } from './interfaces.ts';
import { patchIntrinsics } from './intrinsics.ts';
import { runJobs } from './jobs.ts';
import { evaluateSynthetic } from './modules.ts';
import { paceMicrotasks } from './pace.ts';
import {
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  performance,
} from './performance.ts';
import { PerformanceObserver, PerformanceObserverEntryList } from './performance-observer.ts';
import { MessageChannel, MessagePort } from './ports.ts';
import { prepareStackTrace } from './stack.ts';
import { instrument, startProbes } from './watch.ts';

expose({
  ...fetchGlobals,
  AbortController,
  AbortSignal,
  BroadcastChannel,
  Crypto,
  CustomEvent,
  DOMException,
  QuotaExceededError,
  SubtleCrypto,
  Event,
  EventTarget,
  MessageChannel,
  MessageEvent,
  MessagePort,
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  console,
  crypto,
  performance,
  structuredClone,
});
defineLazily(globalThis, 'internal/url', ['URL', 'URLSearchParams'], false);
defineLazily(globalThis, 'internal/encoding', ['TextEncoder', 'TextDecoder'], false);
defineLazily(globalThis, 'internal/blob', ['Blob'], false);
defineLazily(globalThis, 'internal/file', ['File'], false);
for (const [file, names] of Object.entries({
  compression: 'CompressionStream DecompressionStream',
  encoding: 'TextEncoderStream TextDecoderStream',
  queuingstrategies: 'ByteLengthQueuingStrategy CountQueuingStrategy',
  readablestream: `ReadableStream ReadableStreamDefaultReader ReadableStreamDefaultController
    ReadableByteStreamController ReadableStreamBYOBReader ReadableStreamBYOBRequest`,
  transformstream: 'TransformStream TransformStreamDefaultController',
  writablestream: 'WritableStream WritableStreamDefaultController WritableStreamDefaultWriter',
})) {
  if (isNode || file !== 'compression')
    defineLazily(globalThis, `internal/webstreams/${file}`, names.split(/\s+/), false);
}

provide('internal/worker/io', () => ({ MessageChannel }));

export const sharedHooks = {
  flags,
  runJobs,
  prepareStackTrace,
  evaluateSynthetic,
  instrument,
  collect,
  woken,
};

/** The first step of either host's `start`. */
export function begin(given: Settings): void {
  keepFast(Object.assign(settings, given));
  patchIntrinsics();
  startProbes();
  if (settings.paced) paceMicrotasks();
}
