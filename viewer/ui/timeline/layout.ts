// Where everything goes on the timeline.
import { type Freeze, freezesOf } from '../../model/frames.ts';
import { endOf, isMicro, type Job, type Lane } from '../../model/lane.ts';
import type { Finding, Run } from '../../model/run.ts';
import type { Span } from './zoom.ts';

export interface Bar {
  job: Job;
  x: number;
  width: number;
  row: number;
}

export interface Wait {
  job: Job;
  /** Where it was set, fell due, and ran. */
  xs: [number, number, number];
  level: number;
}

export interface Layout {
  rows: string[];
  bars: Map<Job, Bar>;
  /** Stretches in which jobs like that one ran, and are not listed. */
  folds: Bar[];
  freezes: (Freeze & { x: number; width: number })[];
  waits: Wait[];
  pins: { x: number; findings: Finding[] }[];
  ticks: { x: number; time: number }[];
  xOf(time: number): number;
  timeAt(x: number): number;
}

export const waitLevels = 4;
export const margin = { left: 76, right: 10 };

// Most jobs take no time at all. Each still gets a sliver, beside the one before it, for as long as
// that does not carry it far from its true time.
const sliver = 8;
const mostDrift = 120;
const mostWorkers = 3;

function ticksOf({ from, to }: Span, width: number): number[] {
  const rough = ((to - from) * 90) / width;
  const power = 10 ** Math.floor(Math.log10(rough));
  const stride = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.ceil(from / stride);
  return Array.from(
    { length: Math.floor(to / stride) - first + 1 },
    (_, index) => (first + index) * stride,
  );
}

const inOrder = new WeakMap<Run, Job[]>();

function startedJobs(run: Run): Job[] {
  const jobs =
    inOrder.get(run) ??
    run.lanes
      .flatMap((lane) => [...lane.jobs.values()].filter(({ started }) => started !== undefined))
      .sort(
        (a, b) => (a.started ?? 0) - (b.started ?? 0) || (a.firstStep ?? 0) - (b.firstStep ?? 0),
      );
  inOrder.set(run, jobs);
  return jobs;
}

/** The last row of workers takes all the rest. */
const workerRow = ({ lanes }: Run, lane: Lane): string =>
  lanes.length > mostWorkers + 1 && lanes.indexOf(lane) >= mostWorkers ? 'Others' : lane.name;

function rowOf(run: Run, job: Job): string {
  if (job.lane !== run.lanes[0]) return workerRow(run, job.lane);
  if (isMicro(job)) return 'Microtasks';
  return job.kind === 'frame' ? 'Frames' : 'Tasks';
}

function placeBars(run: Run, { rows, xOf, bars }: Layout, width: number): void {
  let free = -Infinity;
  const ends = rows.map(() => -Infinity);
  for (const job of startedJobs(run)) {
    const [start, end] = [xOf(job.started ?? 0), xOf(Math.min(endOf(job), run.duration))];
    if (end < margin.left || start > width) continue;
    const row = rows.indexOf(rowOf(run, job));
    // A frame in which nothing happens has no step, and makes no room for itself.
    const isPushed = job.firstStep !== undefined && free - start <= mostDrift;
    const x = Math.max(start, isPushed ? free : start, margin.left);
    const least = job.firstStep === undefined ? 3 : sliver - 1;
    const length = Math.min(end, width) - x;
    if (!isPushed && x < ends[row] && length <= least) continue;
    bars.set(job, { job, x, width: Math.max(length, least), row });
    ends[row] = Math.max(ends[row], x + least + 1);
    if (isPushed) free = x + sliver;
  }
}

function placeWaits(run: Run, { xOf, waits }: Layout, width: number): void {
  const found: Omit<Wait, 'level'>[] = [];
  for (const job of run.lanes[0].jobs.values()) {
    if (job.role === 'frame' || isMicro(job)) continue;
    const end = job.started ?? job.cancelled ?? run.duration;
    const due = Math.min(job.due ?? (job.kind === 'timer' ? job.created : end), end);
    const xs = [job.kind === 'click' ? due : job.created, due, end].map((time) =>
      Math.min(Math.max(xOf(time), margin.left), width),
    ) as Wait['xs'];
    if (xs[2] - xs[0] >= 4) found.push({ job, xs });
  }
  // There is room for only a few at a time, and those that are kept waiting longest matter most.
  const taken = Array.from({ length: waitLevels }, () => new Uint8Array(width + 2));
  for (const { job, xs } of found.sort((a, b) => b.xs[2] - b.xs[1] - (a.xs[2] - a.xs[1]))) {
    const level = taken.findIndex((pixels) => !pixels.subarray(xs[0] + 1, xs[2]).includes(1));
    taken[level]?.fill(1, xs[0], xs[2]);
    if (level >= 0) waits.push({ job, xs, level });
  }
}

export function layOut(run: Run, span: Span, width: number): Layout {
  const scale = (width - margin.left - margin.right) / (span.to - span.from);
  const xOf = (time: number): number => margin.left + (time - span.from) * scale;
  const stretch = (from: number, to: number): { x: number; width: number } => {
    const x = Math.max(xOf(from), margin.left);
    return { x, width: Math.min(xOf(to), width) - x };
  };
  const workers = run.lanes.slice(1, mostWorkers + 1).map((lane) => workerRow(run, lane));
  const visible = run.findings.filter(({ time }) => time >= span.from && time <= span.to);
  const layout: Layout = {
    rows: [
      'Tasks',
      'Microtasks',
      ...(run.host === 'browser' ? ['Frames'] : []),
      'Waits',
      ...workers,
    ],
    bars: new Map(),
    folds: [],
    freezes: freezesOf(run)
      .map((freeze) => ({ ...freeze, ...stretch(freeze.from, freeze.to) }))
      .filter((freeze) => freeze.width > 0),
    waits: [],
    pins: [...Map.groupBy(visible, ({ time }) => Math.round(xOf(time) / 24)).values()].map(
      (findings) => ({
        x: xOf(findings[0].time),
        findings,
      }),
    ),
    ticks: ticksOf(span, width)
      .map((time) => ({ time, x: xOf(time) }))
      .filter(({ x }) => x < width - 50),
    xOf,
    timeAt: (x) => span.from + (x - margin.left) / scale,
  };
  placeBars(run, layout, width);
  placeWaits(run, layout, width);
  for (const index of run.notable) {
    const fold = stretch(run.times[index - 1] ?? 0, run.times[index]);
    const step = fold.width >= 2 ? run.step(index) : undefined;
    const job = step?.type === 'fold' && step.lane === run.lanes[0] && run.repeatedJob(step);
    if (job) layout.folds.push({ ...fold, job, row: isMicro(job) ? 1 : 0 });
  }
  return layout;
}
