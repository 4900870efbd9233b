// What a run's frames show, and when there were none.
import type { Job } from './lane.ts';
import type { Run } from './run.ts';
import { lastPassing } from './search.ts';

export const beat = 1000 / 60;

/** A time during which a frame was wanted, and none was drawn. */
export interface Freeze {
  from: number;
  to: number;
}

export const framesIn = (time: number): number => Math.round(time / beat);

export function freezesOf(run: Run): Freeze[] {
  const freezes = run.frames
    .map(({ due = 0, started = 0 }) => ({ from: due, to: started }))
    .filter(({ from, to }) => to - from >= beat);
  // A frame that never came is no job, and nor is one that the page did not ask for.
  for (const { kind, time, duration } of run.findings) {
    const from = Math.max(time - duration, 0);
    if (kind === 'dropped-frames' && !freezes.some((known) => known.from < time && known.to > from))
      freezes.push({ from, to: time });
  }
  return freezes;
}

export function lastFrame({ frames }: Run, step: number, now: number): Job | undefined {
  const drawn = (index: number): boolean =>
    (frames[index].started ?? 0) <= now && (frames[index].firstStep ?? 0) <= step;
  return frames[lastPassing(frames.length, drawn)];
}

export const lastPaint = ({ paints }: Run, step: number): string | undefined =>
  paints[lastPassing(paints.length, (index) => paints[index].step <= step)]?.html;
