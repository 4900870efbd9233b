// Where everything goes on the timeline.
import { type Freeze, freezesOf } from '../../model/frames.ts';
import { isMicro, type Job, type Lane } from '../../model/lane.ts';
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
  /** Stretches in which jobs ran that are not listed. */
  folds: { x: number; width: number; row: number }[];
  freezes: (Freeze & { x: number; width: number })[];
  waits: Wait[];
  pins: { x: number; findings: Finding[] }[];
  ticks: { x: number; time: number }[];
  xOf(time: number): number;
  timeAt(x: number): number;
}

export const waitLevels = 3;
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

const inOrder = new WeakMap<Lane, Job[]>();

function startedJobs(lane: Lane): Job[] {
  const jobs =
    inOrder.get(lane) ??
    [...lane.jobs.values()]
      .filter(({ started }) => started !== undefined)
      .sort(
        (a, b) =>
          (a.started as number) - (b.started as number) || (a.firstStep ?? 0) - (b.firstStep ?? 0),
      );
  inOrder.set(lane, jobs);
  return jobs;
}

function placeBars(run: Run, layout: Layout, width: number): void {
  const { rows, xOf, bars } = layout;
  for (const lane of run.lanes.slice(0, mostWorkers + 1)) {
    let free = -Infinity;
    const ends = rows.map(() => -Infinity);
    for (const job of startedJobs(lane)) {
      const [start, end] = [xOf(job.started as number), xOf(job.finished ?? run.duration)];
      if (end < margin.left || start > width) continue;
      const name = isMicro(job)
        ? 'Microtasks'
        : job.kind === 'frame' && run.host === 'browser'
          ? 'Frames'
          : 'Tasks';
      const row = rows.indexOf(lane === run.lanes[0] ? name : lane.name);
      const isQuiet = job.firstStep === undefined;
      const x = Math.max(
        isQuiet || free - start > mostDrift ? start : Math.max(start, free),
        margin.left,
      );
      const least = isQuiet ? 3 : sliver - 1;
      const bar = { job, x, width: Math.max(Math.min(end, width) - x, least), row };
      if (x + 1 < ends[row] && bar.width === least && (isQuiet || x < free)) continue;
      bars.set(job, bar);
      ends[row] = x + least + 1;
      if (!isQuiet && x >= free) free = x + sliver;
      // The pushing has gone as far as it may, and starts again only once true time has caught up.
      if (free - start > mostDrift) ends[row] = free;
    }
  }
}

function placeWaits(run: Run, { xOf, waits }: Layout, width: number): void {
  const ends = Array<number>(waitLevels).fill(-Infinity);
  for (const job of run.lanes[0].jobs.values()) {
    if (job.role === 'frame' || isMicro(job)) continue;
    const end = job.started ?? job.cancelled ?? run.duration;
    const due = Math.min(job.due ?? (job.kind === 'timer' ? job.created : end), end);
    const xs = [job.kind === 'click' ? due : job.created, due, end].map((time) =>
      Math.min(Math.max(xOf(time), margin.left), width),
    ) as Wait['xs'];
    const level = xs[2] - xs[0] < 4 ? -1 : ends.findIndex((taken) => taken <= xs[0]);
    if (level < 0) continue;
    ends[level] = xs[2] + 1;
    waits.push({ job, xs, level });
  }
}

export function layOut(run: Run, span: Span, width: number): Layout {
  const scale = (width - margin.left - margin.right) / (span.to - span.from);
  const xOf = (time: number): number => margin.left + (time - span.from) * scale;
  const stretch = (from: number, to: number): { x: number; width: number } => {
    const x = Math.max(xOf(from), margin.left);
    return { x, width: Math.min(xOf(to), width) - x };
  };
  const workers = run.lanes.slice(1, mostWorkers + 1).map(({ name }) => name);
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
    ticks: ticksOf(span, width).map((time) => ({ time, x: xOf(time) })),
    xOf,
    timeAt: (x) => span.from + (x - margin.left) / scale,
  };
  placeBars(run, layout, width);
  placeWaits(run, layout, width);
  for (const index of run.notable) {
    const fold = stretch(run.times[index - 1] ?? 0, run.times[index]);
    const step = fold.width >= 2 ? run.step(index) : undefined;
    const isChain =
      step?.job !== undefined || run.findings.some(({ kind }) => kind === 'starvation');
    if (step?.type === 'fold' && step.acts && step.lane === run.lanes[0])
      layout.folds.push({ ...fold, row: isChain ? 1 : 0 });
  }
  return layout;
}
