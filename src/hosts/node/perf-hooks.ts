// node:perf_hooks, and what Node adds to `performance`.
import { type Exports, lacking, library, provide, unsupported } from '../library/index.ts';
import { native } from '../native.ts';
import { internal } from '../web/interfaces.ts';
import {
  announce,
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  performance,
} from '../web/performance.ts';
import { PerformanceObserver, PerformanceObserverEntryList } from '../web/performance-observer.ts';
import { Histogram } from './histogram.ts';
import { clearInterval, setInterval, type Timeout } from './timers.ts';

/** Records the time between the beats of a timer, which is its period plus the loop's delay. */
class DelayHistogram extends Histogram {
  readonly #period: number;
  #timer: Timeout | undefined;

  constructor(period: number, everyTurn: boolean) {
    if (everyTurn) throw unsupported('The samplePerIteration option');
    super(1000, Number.MAX_SAFE_INTEGER, 3);
    this.#period = period;
  }

  start(): void {
    this.#timer = setInterval(() => this.recordDelta(), this.#period).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}

let loopStart = -1;

/** Call when the entry script has run. */
export function startLoopClock(): void {
  loopStart = native.peekClock();
}

function eventLoopUtilization(first?: Exports, second?: Exports): object {
  if (loopStart < 0) return { idle: 0, active: 0, utilization: 0 };
  const idle = native.idleTime();
  const later = second ? first : { idle, active: native.readClock() - loopStart - idle };
  const earlier = second ?? first ?? { idle: 0, active: 0 };
  const spent = { idle: later.idle - earlier.idle, active: later.active - earlier.active };
  return { ...spent, utilization: spent.active / (spent.idle + spent.active) };
}

function timerify(callback: unknown, options?: unknown): unknown {
  return library('internal/perf/timerify')(callback, options);
}

// Node's start-up has stages that ours has not, so they all end at zero.
const nodeTiming = {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  nodeStart: 0,
  v8Start: 0,
  environment: 0,
  bootstrapComplete: 0,
  get duration(): number {
    return native.readClock();
  },
  get loopStart(): number {
    return loopStart;
  },
  get idleTime(): number {
    return native.idleTime();
  },
};

for (const [name, value] of Object.entries({
  eventLoopUtilization,
  timerify,
  nodeTiming,
  clearResourceTimings: lacking('performance.clearResourceTimings'),
  markResourceTiming: lacking('performance.markResourceTiming'),
  setResourceTimingBufferSize: lacking('performance.setResourceTimingBufferSize'),
})) {
  Object.defineProperty(Performance.prototype, name, { value, writable: true, configurable: true });
}

provide('binding:performance', () => ({
  Histogram,
  SlidingWindowHistogram: lacking('perf_hooks.createSlidingWindowHistogram'),
  createELDHistogram: (period: number, everyTurn: boolean) => new DelayHistogram(period, everyTurn),
}));
provide('internal/perf/utils', () => ({ now: () => native.readClock() }));
provide('internal/perf/observe for internal/perf/timerify', () => ({ enqueue: announce }));
provide('internal/perf/performance_entry', () => ({
  createPerformanceNodeEntry: (
    name: string,
    entryType: string,
    startTime: number,
    duration: number,
    detail: unknown,
  ) => new PerformanceEntry(internal, { name, entryType, startTime, duration, detail }),
}));

provide('perf_hooks', () => ({
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  monitorEventLoopDelay: (options: unknown) => library('internal/perf/event_loop_delay')(options),
  eventLoopUtilization,
  timerify,
  createHistogram: (options: unknown) => library('internal/histogram').createHistogram(options),
  performance,
}));
