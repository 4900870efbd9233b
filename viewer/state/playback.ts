// Moving through a run.
import { signal } from '@preact/signals';
import { isRendering, type Job } from '../model/lane.ts';
import type { Step } from '../model/run.ts';
import { clamp } from '../model/search.ts';
import { activeFile, goTo, message, now, selection, shown, step, stepIndex } from './session.ts';

export const speeds = [0.25, 0.5, 1, 2, 4, 16];
export const speed = signal(1);
export const playing = signal(false);

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** How long a step stays at speed 1. */
const dwell = 1100;
/** Time between steps passes this many times slower than life, but never takes very long. */
const slowMotion = 8;
const longestWait = 3000;

let frame = 0;

export function pause(): void {
  playing.value = false;
  cancelAnimationFrame(frame);
}

/** Also brings the step's file into the editor. */
function arriveAt(index: number, time?: number): void {
  goTo(index, time);
  const { place, job, lane, own = 0 } = step.value ?? {};
  // A job's start may have no place of its own, and then its first line's file is wanted.
  const file = (place ?? (job && lane?.place(lane.reel.steps.place[own + 1])))?.file;
  if (file) activeFile.value = file;
}

export function seek(index: number, time?: number): void {
  pause();
  arriveAt(index, time);
}

export function play(): void {
  const run = shown.value?.run;
  if (!run) return;
  seek(stepIndex.value >= run.count - 1 ? 0 : stepIndex.value);
  playing.value = true;
  let [spent, last] = [0, performance.now()];
  const advance = (): void => {
    const index = stepIndex.value;
    if (index >= run.count - 1 || shown.value?.run !== run) {
      pause();
      return;
    }
    spent += (performance.now() - last) * speed.value;
    last = performance.now();
    const gap = run.times[index + 1] - run.times[index];
    const wait = Math.min(gap * slowMotion, longestWait);
    if (spent >= dwell + wait) {
      spent = 0;
      arriveAt(index + 1);
    } else if (spent > dwell && !reducedMotion.matches) {
      now.value = run.times[index] + (gap * (spent - dwell)) / wait;
    }
    frame = requestAnimationFrame(advance);
  };
  frame = requestAnimationFrame(advance);
}

export const togglePlay = (): void => (playing.value ? pause() : play());

export const stepBy = (way: 1 | -1): void => seek(stepIndex.value + way);

export function stepByJob(way: 1 | -1): void {
  const found = shown.value?.run.find(({ type }) => type === 'start', stepIndex.value, way);
  seek(found?.index ?? way * Infinity);
}

export function changeSpeed(way: 1 | -1): void {
  speed.value = speeds[clamp(speeds.indexOf(speed.value) + way, 0, speeds.length - 1)];
}

export function seekTime(time: number): void {
  const run = shown.value?.run;
  if (run) seek(run.stepAt(time), clamp(time, 0, run.duration));
}

/** To the next time that the line runs, going round if need be. */
export function runToLine(line: number): void {
  const run = shown.value?.run;
  const onLine = ({ type, place }: Step): boolean =>
    type !== 'start' && place?.line === line && place.file === activeFile.value;
  const found = run?.find(onLine, stepIndex.value) ?? run?.find(onLine);
  if (found) seek(found.index);
  else message.value = `No step of this run is on line ${line}.`;
}

/** Selects a job, and goes to where it starts, or else to where it was made. */
export function visit(job: Job): void {
  selection.value = job;
  if (job.firstStep !== undefined) seek(job.firstStep);
  else seekTime(isRendering(job) ? (job.started ?? job.created) : job.created);
}
