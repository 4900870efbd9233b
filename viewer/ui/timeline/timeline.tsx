import { useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { causesOf, effectsOf } from '../../model/causes.ts';
import { framesIn } from '../../model/frames.ts';
import { endOf, type Job } from '../../model/lane.ts';
import type { Run } from '../../model/run.ts';
import { capitalised, counted, duration, withCommas } from '../../model/words.ts';
import { seekTime, visit } from '../../state/playback.ts';
import { now, selection, step } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { kindOf } from '../kinds.tsx';
import { findingName, visitFinding } from '../panels/findings.tsx';
import { tab } from '../panels/tab.ts';
import { type Bar, type Layout, layOut, margin, waitLevels } from './layout.ts';
import { showSpan, span, zoomAt } from './zoom.ts';

const axisHeight = 18;
const rowHeight = 17;
const barHeight = 13;
const yOf = (row: number): number => axisHeight + row * rowHeight + (rowHeight - barHeight) / 2;

/** Only if it fits. */
const Label = ({
  text,
  x,
  width,
  row,
}: {
  text: string;
  x: number;
  width: number;
  row: number;
}): JSX.Element | null =>
  width > text.length * 6 + 10 ? (
    <text class="bar-label" x={x + 5} y={yOf(row) + 10}>
      {text}
    </text>
  ) : null;

function select(job: Job, event: Event): void {
  event.stopPropagation();
  visit(job);
  tab.value = 'causes';
}

function JobBar({ bar }: { bar: Bar }): JSX.Element {
  const { job, x, width, row } = bar;
  const length = endOf(job) - (job.started ?? 0);
  const took = length === Infinity ? 'never ends' : duration(length);
  return (
    <g class="bar" data-kind={kindOf(job)} onPointerDown={(event) => select(job, event)}>
      <title>{`${capitalised(job.label)}, at ${duration(job.started ?? 0)}: ${took}`}</title>
      <rect x={x} y={yOf(row)} width={width} height={barHeight} rx={2} />
      <Label {...bar} text={`${job.noun} · ${took}`} />
    </g>
  );
}

function Chart({ layout, height }: { layout: Layout; height: number }): JSX.Element {
  const { rows, ticks, bars, folds, freezes, waits } = layout;
  const [framesRow, waitsRow] = [rows.indexOf('Frames'), rows.indexOf('Waits')];
  return (
    <>
      {ticks.map(({ x, time }) => (
        <g class="tick" key={time}>
          <line x1={x} x2={x} y1={axisHeight - 4} y2={height} />
          <text
            x={x + 4}
            y={11}
            visibility={
              layout.pins.some((pin) => pin.x > x + 2 && pin.x < x + 90) ? 'hidden' : undefined
            }
          >
            {time >= 1.2e5 ? duration(time) : `${withCommas(time)} ms`}
          </text>
        </g>
      ))}
      {rows.map((name, row) => (
        <text class="row-name" key={name} x={0} y={yOf(row) + 10}>
          {name}
        </text>
      ))}
      {folds.map((fold) => (
        <g class="fold" key={fold.x} data-kind={kindOf(fold.job)}>
          <rect x={fold.x} y={yOf(fold.row)} width={fold.width} height={barHeight} rx={2} />
          <Label {...fold} x={fold.x + 140} width={fold.width - 140} text="more of the same" />
        </g>
      ))}
      {freezes.map((freeze) => (
        <g class="freeze" key={freeze.from}>
          <rect x={freeze.x} y={yOf(framesRow)} width={freeze.width} height={barHeight} rx={2} />
          <Label
            {...freeze}
            row={framesRow}
            text={`${counted(framesIn(freeze.to - freeze.from), 'frame')} dropped`}
          />
        </g>
      ))}
      {waits.map(({ job, xs: [set, due, ran], level }) => {
        const y = yOf(waitsRow) + ((level + 0.5) * barHeight) / waitLevels;
        return (
          <g
            class="wait"
            key={job.id}
            data-kind={kindOf(job)}
            onPointerDown={(event) => select(job, event)}
          >
            <title>{`${capitalised(job.label)}: dotted while it counts, solid while it is kept waiting`}</title>
            <line class="counts" x1={set} x2={due} y1={y} y2={y} />
            <line x1={due} x2={ran} y1={y} y2={y} />
          </g>
        );
      })}
      {Array.from(bars.values(), (bar) => (
        <JobBar key={`${bar.job.lane.name}${bar.job.id}`} bar={bar} />
      ))}
    </>
  );
}

/** Arcs from the selected job's causes, and to its effects. */
function Lineage({ run, layout: { bars } }: { run: Run; layout: Layout }): JSX.Element | null {
  const job = selection.value;
  if (!job) return null;
  const own = bars.get(job);
  const centre = ({ x, row }: Bar): [number, number] => [x + 3.5, yOf(row) + barHeight / 2];
  const arcs = [...causesOf(job).slice(-20), job, ...effectsOf(run, job).slice(0, 50)].flatMap(
    (effect) => {
      const [from, to] = [effect.cause && bars.get(effect.cause), bars.get(effect)];
      if (!from || !to) return [];
      const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
      return `M${x1} ${y1}Q${(x1 + x2) / 2} ${Math.min(y1, y2) - 18} ${x2} ${y2}`;
    },
  );
  return (
    <g class="lineage">
      <path d={arcs.join('')} />
      {own && (
        <rect
          x={own.x - 1.5}
          y={yOf(own.row) - 1.5}
          width={own.width + 3}
          height={barHeight + 3}
          rx={3}
        />
      )}
    </g>
  );
}

function Playhead({ layout }: { layout: Layout }): JSX.Element {
  const { job, type } = step.value ?? {};
  const bar = job && type !== 'wait' ? layout.bars.get(job) : undefined;
  const x = Math.max(layout.xOf(now.value), bar ? bar.x + 3.5 : -Infinity);
  return <div class="playhead" hidden={x < margin.left} style={{ translate: `${x}px` }} />;
}

export function Timeline({ run }: { run: Run }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(innerWidth - 48);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(element.current as Element);
    return () => observer.disconnect();
  }, []);
  // The view follows the playhead, but the user may look away from it.
  useSignalEffect(() => {
    const [time, { from, to }] = [now.value, span.peek()];
    if (time < from || time > to) showSpan(time - (to - from) / 4, to - from);
  });

  const layout = useMemo(
    () => layOut(run, span.value, Math.max(width, 200)),
    [run, span.value, width],
  );
  const height = axisHeight + layout.rows.length * rowHeight;
  const chart = useMemo(() => <Chart layout={layout} height={height} />, [layout]);
  const timeOf = ({ clientX }: MouseEvent): number =>
    layout.timeAt(clientX - (element.current as Element).getBoundingClientRect().left);

  const onWheel = (event: WheelEvent): void => {
    const { from, to } = span.value;
    const sideways = event.shiftKey ? event.deltaY : event.deltaX;
    event.preventDefault();
    if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY))
      showSpan(from + (sideways * (to - from)) / width, to - from);
    else zoomAt(timeOf(event), 2 ** (-event.deltaY / 200));
  };

  return (
    <div class="timeline" ref={element} onWheel={onWheel}>
      <svg
        height={height}
        role="img"
        aria-label={`A timeline of ${duration(run.duration)}. The event log has the same in words.`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          seekTime(timeOf(event));
        }}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && seekTime(timeOf(event))
        }
      >
        <pattern
          id="hatch"
          class="hatch"
          width="5"
          height="5"
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width="5" height="5" />
          <line y2="5" />
        </pattern>
        {chart}
        <Lineage run={run} layout={layout} />
      </svg>
      <Playhead layout={layout} />
      {layout.pins.map(({ x, findings }) => (
        <button
          key={x}
          type="button"
          class="timeline-pin"
          style={{ left: `${x}px` }}
          aria-label={`${counted(findings.length, 'finding')}: ${findings.map(findingName).join(', ')}`}
          title={findings.map(({ message }) => message).join('\n\n')}
          onClick={() => visitFinding(findings[0])}
        >
          <Icon name="warning" />
          {findings.length > 1 && findings.length}
        </button>
      ))}
    </div>
  );
}
