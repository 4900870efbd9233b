import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Run, Step } from '../../model/run.ts';
import { now, step } from '../../state/session.ts';
import { Apis } from './apis.tsx';
import { Memory } from './memory.tsx';
import { momentOf } from './moment.ts';
import { Queues } from './queues.tsx';
import { Ring } from './ring.tsx';
import { Stack } from './stack.tsx';
import { moveCards } from './travel.ts';
import { Workers } from './workers.tsx';

export function Machine({ run }: { run: Run }): JSX.Element {
  const current = step.value as Step;
  const [main, ...workers] = run.lanes.map((lane) => momentOf(run, lane, current.index, now.value));
  const element = useRef<HTMLDivElement>(null);
  const last = useRef({ run, index: current.index });
  useLayoutEffect(() => {
    const isNearby = last.current.run === run && Math.abs(last.current.index - current.index) <= 8;
    moveCards(element.current as HTMLElement, isNearby);
    last.current = { run, index: current.index };
  }, [run, current.index]);

  return (
    <div class="machine" ref={element}>
      <Stack moment={main} />
      <Ring run={run} moment={main} />
      <Apis host={run.host} moment={main} />
      <Queues host={run.host} moment={main} />
      {workers.length > 0 && <Workers moments={workers} current={current.lane} />}
      <Memory run={run} step={current} />
    </div>
  );
}
