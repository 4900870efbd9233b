// What led to the selected job, and what it led to.
import type { JSX } from 'preact';
import { causesOf, effectsOf } from '../../model/causes.ts';
import type { Job } from '../../model/lane.ts';
import type { Run } from '../../model/run.ts';
import { capitalised, counted, duration } from '../../model/words.ts';
import { seek, visit } from '../../state/playback.ts';
import { selection } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { kindOf } from '../kinds.tsx';
import { Empty, Prose, scrollable } from '../parts.tsx';

const mostListed = 12;

function fate({ started, cancelled, due, created }: Job): string {
  if (started === undefined)
    return cancelled === undefined ? 'never ran' : `cancelled at ${duration(cancelled)}`;
  const wait = started - (due ?? created);
  return `ran at ${duration(started)}${wait >= 1 ? `, after waiting ${duration(wait)}` : ''}`;
}

function JobRow({ job }: { job: Job }): JSX.Element {
  return (
    <li>
      <button
        type="button"
        class="row job-row"
        data-kind={kindOf(job)}
        aria-current={job === selection.value}
        onClick={() => visit(job)}
      >
        <Icon name={kindOf(job)} />
        <span>
          <Prose
            text={
              job.kind === 'microtask' ? `A microtask that ${job.label}` : capitalised(job.label)
            }
          />
          <small>
            {job.lane.reel.agent > 0 && `${job.lane.name} · `}
            {fate(job)}
            {job.indirect && ' · after jobs that are not listed'}
          </small>
        </span>
      </button>
    </li>
  );
}

export function Causes({ run }: { run: Run }): JSX.Element {
  const job = selection.value;
  if (!job)
    return (
      <Empty>
        Select a card, a console line or a bar of the timeline, to see what caused it and what it
        caused.
      </Empty>
    );
  const [causes, effects] = [causesOf(job), effectsOf(run, job)];
  const lines = run.console.filter(
    ({ step }) => step >= (job.firstStep ?? Infinity) && run.step(step).job === job,
  );
  const unlisted =
    Math.max(effects.length - mostListed, 0) + Math.max(lines.length - mostListed, 0);
  return (
    <div class="causes" {...scrollable('Causes and effects')}>
      <h3>What caused it</h3>
      {causes.length > mostListed && (
        <p class="note">{counted(causes.length - mostListed, 'earlier job')}, and then:</p>
      )}
      <ol class="chain">
        {[...causes.slice(-mostListed), job].map((one) => (
          <JobRow key={`${one.lane.name}${one.id}`} job={one} />
        ))}
      </ol>
      <h3>What it caused</h3>
      <ul>
        {lines.slice(0, mostListed).map((line, index) => (
          <li key={index}>
            <button type="button" class="row job-row" onClick={() => seek(line.step)}>
              <Icon name="next" />
              <span>
                Printed <samp>{line.text.slice(0, 200)}</samp>
              </span>
            </button>
          </li>
        ))}
        {effects.slice(0, mostListed).map((one) => (
          <JobRow key={`${one.lane.name}${one.id}`} job={one} />
        ))}
      </ul>
      {effects.length + lines.length === 0 && <p class="note">No job and no output.</p>}
      {unlisted > 0 && <p class="note">and {unlisted} more</p>}
    </div>
  );
}
