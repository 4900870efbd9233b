// What is being shown: the scenario that the user wants, and the last one that has run.
import { batch, computed, signal } from '@preact/signals';
import type { Job } from '../model/lane.ts';
import type { Run } from '../model/run.ts';
import { plainScenario, type Scenario } from '../model/scenario.ts';
import { clamp } from '../model/search.ts';
import { projectsOf } from '../model/start.ts';
import { Targets } from '../model/targets.ts';
import { start } from './page-data.ts';
import { runOf } from './runs.ts';

export interface Shown {
  scenario: Scenario;
  run: Run;
  /** The run with no switch on. */
  base: Run;
  targets: Targets;
}

/** Why the wanted scenario has no run to show. */
export interface Failure {
  message: string;
  place?: { file: string; line: number; column: number };
}

/** As they were given, without the user's edits. */
export const projects = signal(projectsOf(start));
export const scenario = signal(plainScenario(projects.value[0]));
export const shown = signal<Shown>();
export const failure = signal<Failure>();
export const isStale = computed(() => shown.value?.scenario !== scenario.value);

/** The user has put a script of their own in a lesson's place. */
export const isRewritten = computed(() => {
  const { entry, files, lesson } = scenario.value.project;
  const lines =
    projects.value
      .find((project) => project.entry === entry)
      ?.files[entry]?.split('\n')
      .filter(Boolean) ?? [];
  return lesson && lines.filter((line) => files[entry]?.includes(line)).length * 2 < lines.length;
});

export const stepIndex = signal(0);
/** The time on the machine's clock, which is between two steps' while playing or scrubbing. */
export const now = signal(0);
export const step = computed(() => shown.value?.run.step(stepIndex.value));

export const selection = signal<Job>();
export const activeFile = signal(scenario.value.project.entry);
export const message = signal('');

/** `time` is at or after the step's own, and before the next's. */
export function goTo(index: number, time?: number): void {
  const run = shown.value?.run;
  if (!run) return;
  batch(() => {
    stepIndex.value = clamp(index, 0, run.count - 1);
    now.value = time ?? run.times[stepIndex.value];
  });
}

let running: AbortController | undefined;

/** Runs a scenario and shows it, at the step that `land` picks. Resolves to whether it did. */
export async function show(
  wanted: Scenario,
  land: (run: Run) => number = () => 0,
): Promise<boolean> {
  running?.abort();
  running = new AbortController();
  const { signal: superseded } = running;
  scenario.value = wanted;
  try {
    const base = await runOf({ ...wanted, whatIfs: [] }, undefined, superseded);
    const broken = base.syntaxError;
    const run =
      wanted.whatIfs.length === 0 || broken ? base : await runOf(wanted, base, superseded);
    if (superseded.aborted) return false;
    batch(() => {
      failure.value = broken && { message: broken.text, place: broken.place };
      // Half-typed code leaves the last good run in view.
      if (broken && shown.value?.scenario.project.entry === wanted.project.entry) return;
      const index = land(run);
      shown.value = { scenario: wanted, run, base, targets: new Targets(wanted, base) };
      selection.value = undefined;
      goTo(index);
    });
    return !broken;
  } catch (error) {
    if (!superseded.aborted)
      failure.value = { message: `There is no run: ${(error as Error).message}.` };
    return false;
  }
}
