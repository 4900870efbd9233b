// The loop itself: Node's phases, or a browser's turn with its frame stage.
import type { JSX } from 'preact';
import { beat } from '../../model/frames.ts';
import { isRendering } from '../../model/lane.ts';
import type { Run } from '../../model/run.ts';
import { now, step } from '../../state/session.ts';
import type { Kind } from '../kinds.tsx';
import { kindOf } from '../kinds.tsx';
import { isInMicro, type Moment } from './moment.ts';

type Station = [name: string, kind: Kind];

const nodeStations: Station[] = [
  ['timers', 'timer'],
  ['pending', 'io'],
  ['idle/prepare', 'task'],
  ['poll', 'io'],
  ['check', 'immediate'],
  ['close', 'io'],
];
const browserStations: Station[] = [
  ['task', 'task'],
  ['microtasks', 'microtask'],
  ['frame', 'frame'],
];

const radius = 56;

/** On the ring, `turn` of the way round from the top. */
function point(turn: number, distance = radius): string {
  const angle = 2 * Math.PI * turn;
  return `${(distance * Math.sin(angle)).toFixed(2)} ${(-distance * Math.cos(angle)).toFixed(2)}`;
}

function Arc({
  station: [name, kind],
  at,
  of,
  isOn,
}: {
  station: Station;
  at: number;
  of: number;
  isOn: boolean;
}): JSX.Element {
  const [from, to, tip] = [(at - 0.5) / of + 0.004, (at + 0.5) / of - 0.004, 0.014];
  const [inner, outer] = [radius - 11, radius + 11];
  const shape = `M${point(from, outer)}A${outer} ${outer} 0 0 1 ${point(to, outer)}L${point(to + tip)}L${point(to, inner)}A${inner} ${inner} 0 0 0 ${point(from, inner)}L${point(from + tip)}Z`;
  // Words on the lower half run the other way, so that they are not upside down.
  const flipped = at / of > 0.25 && at / of < 0.75;
  const ends = [point(from + tip / 2), point(to + tip / 2)];
  const [start, end] = flipped ? ends.reverse() : ends;
  return (
    <g class="station" data-kind={kind} data-on={isOn}>
      <path d={shape} />
      <path
        id={`station-${at}`}
        class="guide"
        d={`M${start}A${radius} ${radius} 0 0 ${flipped ? 0 : 1} ${end}`}
      />
      <text dy="0.34em">
        <textPath href={`#station-${at}`} startOffset="50%">
          {name.replace('idle/', '')}
        </textPath>
      </text>
    </g>
  );
}

function stationOf(run: Run, moment: Moment): string {
  const [outermost] = moment.running;
  if (run.host === 'node') {
    if (outermost) return /^(script|exit)$/.test(outermost.kind) ? '' : moment.phase;
    return step.value?.type === 'wait' ? 'timers' : step.value?.type === 'end' ? '' : 'poll';
  }
  if (isInMicro(moment)) return 'microtasks';
  if (!outermost) return '';
  return isRendering(outermost) ? 'frame' : 'task';
}

function centreOf(moment: Moment): string {
  const innermost = moment.running.at(-1);
  if (!innermost) return step.value?.type === 'end' ? 'ended' : 'waiting';
  if (isRendering(innermost)) return 'drawing';
  return kindOf(innermost).replace(/^io$/, 'I/O');
}

function FrameStage({ moment: { running, queues } }: { moment: Moment }): JSX.Element {
  const inFrame = running.some(isRendering);
  const inCallbacks = running.length > 1 || queues.has('frame callbacks');
  const untilBeat = beat - ((now.value + 1e-4) % beat);
  return (
    <div class="frame-stage" data-kind="frame">
      <ol aria-label="The stages of a frame">
        {['rAF', 'style', 'layout', 'paint'].map((stage, index) => (
          <li key={stage} data-on={inFrame && (!inCallbacks || index === 0)}>
            {stage}
          </li>
        ))}
      </ol>
      <p
        class="beat"
        style={{ '--done': 1 - untilBeat / beat }}
        title="A frame can be drawn every 16.7 ms"
      >
        next beat in {untilBeat.toFixed(1)} ms
      </p>
    </div>
  );
}

export function Ring({ run, moment }: { run: Run; moment: Moment }): JSX.Element {
  const stations = run.host === 'node' ? nodeStations : browserStations;
  const [active, centre] = [stationOf(run, moment), centreOf(moment)];
  const innermost = moment.running.at(-1);
  return (
    <section class="ring" aria-label="The loop">
      <svg
        viewBox="-70 -70 140 140"
        role="img"
        aria-label={`${active && `In ${active}: `}${centre}`}
      >
        {stations.map((station, at) => (
          <Arc
            key={station[0]}
            station={
              station[0] === 'task' && active === 'task'
                ? ['task', kindOf(moment.running[0])]
                : station
            }
            at={at}
            of={stations.length}
            isOn={station[0] === active}
          />
        ))}
        <text class="ring-name" y="-8">
          {run.host === 'node' ? "Node's phases" : 'Event loop'}
        </text>
        <text class="centre" y="11" data-kind={innermost ? kindOf(innermost) : 'end'}>
          {centre}
        </text>
      </svg>
      {run.host === 'browser' && <FrameStage moment={moment} />}
    </section>
  );
}
