import type { JSX } from 'preact';
import type { Run } from '../model/run.ts';
import {
  playing,
  runToLine,
  seek,
  speed,
  speeds,
  stepBy,
  stepByJob,
  togglePlay,
} from '../state/playback.ts';
import { now, stepIndex } from '../state/session.ts';
import { IconButton } from './parts.tsx';
import { zoomAtPlayhead, zoomToFit } from './timeline/zoom.ts';

const clockFormat = new Intl.NumberFormat('en', { minimumFractionDigits: 3 });

function Clock(): JSX.Element {
  return (
    <p class="clock" title="The time on the run's clock">
      {clockFormat.format(now.value)} <small>ms</small>
    </p>
  );
}

function Scrubber({ run }: { run: Run }): JSX.Element {
  return (
    <input
      class="scrubber"
      type="range"
      aria-label="Step"
      min={1}
      max={run.count}
      value={stepIndex.value + 1}
      onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber - 1)}
    />
  );
}

function onLineKey(event: KeyboardEvent): void {
  const line = (event.target as HTMLInputElement).valueAsNumber;
  if (event.key !== 'Enter' || !(line > 0)) return;
  runToLine(line);
  (event.target as HTMLElement).blur();
}

export function Controls({ run }: { run: Run }): JSX.Element {
  return (
    <div class="controls">
      <div class="buttons">
        <IconButton icon="restart" label="Restart" keys="Home" onClick={() => seek(0)} />
        <IconButton icon="backJob" label="Previous job" keys="↑" onClick={() => stepByJob(-1)} />
        <IconButton icon="back" label="Step back" keys="←" onClick={() => stepBy(-1)} />
        <IconButton
          icon={playing.value ? 'pause' : 'play'}
          label={playing.value ? 'Pause' : 'Play'}
          keys="Space"
          onClick={togglePlay}
        />
        <IconButton icon="next" label="Step forwards" keys="→" onClick={() => stepBy(1)} />
        <IconButton icon="nextJob" label="Next job" keys="↓" onClick={() => stepByJob(1)} />
      </div>
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={({ currentTarget }) => (speed.value = +currentTarget.value)}
      >
        {speeds.map((times) => (
          <option key={times} value={times}>
            {times}×
          </option>
        ))}
      </select>
      <Scrubber run={run} />
      <Clock />
      <label class="to-line">
        Run to line <input type="number" min={1} onKeyDown={onLineKey} />
      </label>
      <div class="buttons zoom">
        <IconButton icon="minus" label="Zoom out" keys="−" onClick={() => zoomAtPlayhead(1 / 2)} />
        <IconButton icon="plus" label="Zoom in" keys="+" onClick={() => zoomAtPlayhead(2)} />
        <IconButton icon="fit" label="Show the whole run" keys="0" onClick={zoomToFit} />
      </div>
    </div>
  );
}
