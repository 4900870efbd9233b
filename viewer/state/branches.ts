// The free choices of the run in view. Finding them takes many runs, so they follow a moment later.
import { effect, signal } from '@preact/signals';
import { parseReel } from '../model/reel.ts';
import type { Branch } from '../model/run.ts';
import { Run } from '../model/run.ts';
import { requestFor } from '../model/scenario.ts';
import { ask } from './runs.ts';
import { isStale, scenario, show, shown } from './session.ts';

/** An edit that is followed by another within this time needs none. */
const pause = 300;
const mostSteps = 20_000;

export const branches = signal<Branch[]>([]);

export function followBranches(): void {
  effect(() => {
    branches.value = [];
    const { scenario: current, run } = shown.value ?? {};
    if (!current || !run || isStale.value) return undefined;
    if (current.whatIfs.length > 0 || run.ending !== 'finished' || run.count > mostSteps)
      return undefined;
    const superseded = new AbortController();
    const request = JSON.stringify({
      ...requestFor(current),
      schedule: run.schedule,
      choices: true,
    });
    const timer = setTimeout(async () => {
      // If this fails, so will the next run, which says why.
      const reel = await ask('trace', request, superseded.signal).catch(() => undefined);
      if (reel && !superseded.signal.aborted) branches.value = new Run(parseReel(reel)).branches;
    }, pause);
    return () => {
      clearTimeout(timer);
      superseded.abort();
    };
  });
}

export const takeBranch = ({ schedule, step }: Branch): Promise<boolean> =>
  show({ ...scenario.value, host: shown.value?.run.host, schedule }, () => step);
