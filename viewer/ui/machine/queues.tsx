import type { JSX } from 'preact';
import type { Host } from '../../model/reel.ts';
import { capitalised } from '../../model/words.ts';
import { Icon } from '../icon.tsx';
import type { Kind } from '../kinds.tsx';
import { Empty } from '../parts.tsx';
import { Card, More } from './card.tsx';
import { type Moment, noQueue, type Queue } from './moment.ts';

const mostCards = 8;

export function Cards({ queue: { jobs, more } }: { queue: Queue }): JSX.Element {
  return (
    <>
      {jobs.slice(0, mostCards).map((job) => (
        <Card key={job.id} job={job} />
      ))}
      <More count={more + Math.max(jobs.length - mostCards, 0)} />
    </>
  );
}

const sizeOf = ({ jobs, more }: Queue): number => jobs.length + more;

interface RowProps {
  title: string;
  kind: Kind;
  /** By source. One with no name is the whole row. */
  queues: [string, Queue][];
  children: string;
}

function Row({ title, kind, queues, children }: RowProps): JSX.Element {
  const filled = queues.filter(([, queue]) => sizeOf(queue) > 0);
  const size = filled.reduce((sum, [, queue]) => sum + sizeOf(queue), 0);
  return (
    <section class="queue" aria-label={title} data-kind={kind}>
      <h2>
        <Icon name={kind} />
        <span>{title}</span>
        {size > 1 && <span class="count">{size}</span>}
      </h2>
      <div class="sources">
        {size === 0 && <Empty>{children}</Empty>}
        {filled.map(([name, queue]) => (
          <div class="belt" key={name}>
            {name && <span class="source-name">{capitalised(name)}</span>}
            <Cards queue={queue} />
          </div>
        ))}
      </div>
    </section>
  );
}

export const taskQueues = ({ queues }: Moment): [string, Queue][] =>
  [...queues].filter(([name]) => name !== 'ticks' && name !== 'microtasks');

export function Queues({ host, moment }: { host: Host; moment: Moment }): JSX.Element {
  const only = (name: string): [string, Queue][] => [['', moment.queues.get(name) ?? noQueue]];
  return (
    <div class="panel queues">
      {host === 'node' && (
        <Row title="Tick queue" kind="tick" queues={only('ticks')}>
          `process.nextTick` callbacks, ahead of microtasks.
        </Row>
      )}
      <Row title="Microtask queue" kind="microtask" queues={only('microtasks')}>
        Promise callbacks. All run before the next task.
      </Row>
      <Row title="Task queues" kind="task" queues={taskQueues(moment)}>
        {host === 'node'
          ? 'Macrotasks, by phase: due timers, I/O, immediates.'
          : 'Macrotasks, by source: due timers, clicks, messages.'}
      </Row>
    </div>
  );
}
