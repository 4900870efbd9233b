import type { JSX } from 'preact';
import type { Job } from '../../model/lane.ts';
import type { Host } from '../../model/reel.ts';
import { clamp } from '../../model/search.ts';
import { duration } from '../../model/words.ts';
import { now } from '../../state/session.ts';
import { Empty, Panel, scrollable } from '../parts.tsx';
import { Card, More } from './card.tsx';
import type { Moment } from './moment.ts';

const awaited: Record<string, string> = { frame: 'next frame', idle: 'when idle' };

function Countdown({ job: { created, due, kind } }: { job: Job }): JSX.Element {
  if (due === undefined) return <span class="countdown">{awaited[kind] ?? 'in progress'}</span>;
  const left = due - now.value;
  const done = clamp((now.value - created) / (due - created || 1), 0, 1);
  return (
    <span class="countdown" data-overdue={left <= -1} style={{ '--done': done }}>
      {left > 0 ? `due in ${duration(left)}` : left > -1 ? 'due now' : `${duration(-left)} overdue`}
    </span>
  );
}

export function Apis({ host, moment: { outside } }: { host: Host; moment: Moment }): JSX.Element {
  return (
    <Panel name="apis" title={host === 'node' ? 'Node APIs' : 'Web APIs'}>
      {outside.jobs.length + outside.more === 0 ? (
        <Empty>
          {host === 'node'
            ? 'Timers count and I/O goes on here, off the main thread.'
            : 'Timers count and requests wait here, off the main thread.'}
        </Empty>
      ) : (
        <div class="pile" {...scrollable('Jobs that are not ready yet')}>
          {outside.jobs.map((job) => (
            <Card key={job.id} job={job}>
              <Countdown job={job} />
            </Card>
          ))}
          <More count={outside.more} />
        </div>
      )}
    </Panel>
  );
}
