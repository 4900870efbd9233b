import type { JSX } from 'preact';
import type { Place } from '../../model/lane.ts';
import { kindOf } from '../kinds.tsx';
import { Empty, lineOf, Panel, scrollable } from '../parts.tsx';
import { Card } from './card.tsx';
import { type Moment, onStack } from './moment.ts';

function frameName({ frames, running }: Moment, frame: Place): string {
  const isTop = frame === frames.at(-1) && /^(script|module)$/.test(running.at(-1)?.role ?? '');
  return frame.function || (isTop ? '(top level)' : '(anonymous)');
}

export function Stack({ moment }: { moment: Moment }): JSX.Element {
  const { frames } = moment;
  const running = onStack(moment);
  const innermost = running.at(-1);
  return (
    <Panel name="stack" title="Call stack">
      {running.length + frames.length === 0 ? (
        <Empty>
          The job that is running, and its calls. While it is empty the loop can take the next job.
        </Empty>
      ) : (
        <div
          class="pile"
          data-kind={innermost && kindOf(innermost)}
          {...scrollable('Frames, innermost first')}
        >
          {frames.map((frame, depth) => (
            <p class="frame" key={frames.length - depth}>
              <code>{frameName(moment, frame)}</code>
              {frame.line > 0 && <small>{lineOf(frame)}</small>}
            </p>
          ))}
          {running.toReversed().map((job) => (
            <Card key={`job ${job.id}`} job={job} />
          ))}
        </div>
      )}
    </Panel>
  );
}
