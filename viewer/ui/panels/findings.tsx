import type { JSX } from 'preact';
import type { Finding, Run } from '../../model/run.ts';
import { capitalised, counted } from '../../model/words.ts';
import { seek, seekTime } from '../../state/playback.ts';
import { activeFile } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { Empty, lineOf, Prose, scrollable } from '../parts.tsx';
import { tab } from './tab.ts';

export const findingName = ({ kind }: Finding): string => capitalised(kind.replaceAll('-', ' '));

export function visitFinding({ time, place }: Finding): void {
  seekTime(time);
  tab.value = 'findings';
  if (place) activeFile.value = place.file;
}

export function Findings({ run }: { run: Run }): JSX.Element {
  const { findings, notes } = run;
  const thrown = run.errors.filter(({ step }) => run.step(step).what !== 'unhandled rejection');
  if (findings.length + notes.length + thrown.length === 0)
    return (
      <Empty>
        None. Long tasks, late timers, dropped frames and starved queues would be listed here.
      </Empty>
    );
  return (
    <div class="findings" {...scrollable('Findings')}>
      {thrown.slice(0, 10).map(({ step, place, text }) => (
        <button key={step} type="button" class="row finding" onClick={() => seek(step)}>
          <span class="finding-name">
            <Icon name="warning" /> Uncaught error <small>{place && lineOf(place)}</small>
          </span>
          <span>{text.slice(0, 400)}</span>
        </button>
      ))}
      {findings.map((finding) => (
        <button
          key={finding.message}
          type="button"
          class="row finding"
          onClick={() => visitFinding(finding)}
        >
          <span class="finding-name">
            <Icon name="warning" /> {findingName(finding)}
            <small>
              {[
                finding.place && lineOf(finding.place),
                finding.count > 1 && counted(finding.count, 'time'),
              ]
                .filter(Boolean)
                .join(' · ')}
            </small>
          </span>
          <span>
            <Prose text={finding.message} />
          </span>
          <span class="fix">
            <b>Fix:</b> <Prose text={finding.fix} />
          </span>
        </button>
      ))}
      {notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </div>
  );
}
