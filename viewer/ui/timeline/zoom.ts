// The stretch of time that the timeline shows.
import { computed, signal } from '@preact/signals';
import type { Run } from '../../model/run.ts';
import { clamp } from '../../model/search.ts';
import { now, shown } from '../../state/session.ts';

export interface Span {
  from: number;
  to: number;
}

const shortest = 0.004;

const zoomed = signal<Span & { run?: Run }>();

const whole = computed(() => Math.max((shown.value?.run.duration ?? 0) * 1.04, 1));

export const span = computed<Span>(() =>
  zoomed.value && zoomed.value.run === shown.value?.run
    ? zoomed.value
    : { from: 0, to: whole.value },
);

export function showSpan(from: number, length: number): void {
  const kept = clamp(length, shortest, whole.value);
  const start = clamp(from, 0, whole.value - kept);
  zoomed.value = { from: start, to: start + kept, run: shown.value?.run };
}

/** `time` stays where it is. */
export function zoomAt(time: number, factor: number): void {
  const { from, to } = span.value;
  const length = Math.max((to - from) / factor, shortest);
  showSpan(time - ((time - from) * length) / (to - from), length);
}

export const zoomAtPlayhead = (factor: number): void => zoomAt(now.value, factor);

export function zoomToFit(): void {
  zoomed.value = undefined;
}
