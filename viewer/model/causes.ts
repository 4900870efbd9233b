import type { Job } from './lane.ts';
import type { Run } from './run.ts';

/** From the first cause to the nearest. */
export function causesOf(job: Job): Job[] {
  // A set, since a saved trace could make a cycle of its messages.
  const chain = new Set<Job>();
  for (let { cause } = job; cause && !chain.has(cause); cause = cause.cause) chain.add(cause);
  return [...chain].reverse();
}

export const effectsOf = ({ lanes }: Run, job: Job): Job[] =>
  lanes.flatMap(({ jobs }) => [...jobs.values()].filter(({ cause }) => cause === job));
