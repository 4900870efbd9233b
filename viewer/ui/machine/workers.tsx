// Each worker is a loop of its own, drawn small.
import type { JSX } from 'preact';
import type { Lane } from '../../model/lane.ts';
import { counted } from '../../model/words.ts';
import { lineOf } from '../parts.tsx';
import { type Moment, noQueue, onStack, type Queue } from './moment.ts';
import { Cards, taskQueues } from './queues.tsx';

const mostShown = innerHeight < 840 ? 2 : 3;

const joined = (queues: Queue[]): Queue => ({
  jobs: queues.flatMap(({ jobs }) => jobs),
  more: queues.reduce((sum, { more }) => sum + more, 0),
});

function status({ lane, own, running, frames: [top] }: Moment): string {
  if (own < 0) return 'not started';
  if (own === lane.inRun.length - 1) return 'ended';
  if (top?.line) return `at ${lineOf(top)}`;
  return running.length > 0 ? 'running' : 'waiting';
}

function Worker({ moment, isCurrent }: { moment: Moment; isCurrent: boolean }): JSX.Element {
  const { lane, queues, outside } = moment;
  const parts: [string, Queue][] = [
    ['Stack', { jobs: onStack(moment), more: 0 }],
    ['Microtasks', joined(['ticks', 'microtasks'].map((name) => queues.get(name) ?? noQueue))],
    ['Tasks', joined([...taskQueues(moment).map(([, queue]) => queue), outside])],
  ];
  return (
    <section class="worker" aria-label={lane.name} data-current={isCurrent}>
      <h2>
        {lane.name}
        <small>{status(moment)}</small>
      </h2>
      {parts.map(([name, queue]) => (
        <div class="belt" key={name}>
          {queue.jobs.length + queue.more === 0 ? (
            <span class="empty">{name}</span>
          ) : (
            <Cards queue={queue} />
          )}
        </div>
      ))}
    </section>
  );
}

export function Workers({ moments, current }: { moments: Moment[]; current: Lane }): JSX.Element {
  // The current one is always among those shown.
  const page = Math.floor(
    Math.max(
      moments.findIndex(({ lane }) => lane === current),
      0,
    ) / mostShown,
  );
  const shown = moments.slice(page * mostShown, (page + 1) * mostShown);
  return (
    <div class="panel workers">
      {shown.map((moment) => (
        <Worker key={moment.lane.name} moment={moment} isCurrent={moment.lane === current} />
      ))}
      {moments.length > shown.length && (
        <p class="empty">and {counted(moments.length - shown.length, 'other worker')}</p>
      )}
    </div>
  );
}
