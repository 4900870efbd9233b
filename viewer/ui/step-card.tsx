import type { JSX } from 'preact';
import type { Run, Step } from '../model/run.ts';
import { inUsualOrder, requestFor } from '../model/scenario.ts';
import { capitalised, counted, withCommas } from '../model/words.ts';
import { runFurther } from '../state/actions.ts';
import { branches, takeBranch } from '../state/branches.ts';
import { canRun } from '../state/page-data.ts';
import { failure, isStale, scenario, show, step } from '../state/session.ts';
import { Icon } from './icon.tsx';
import { headingOf, KindTag, kindOfStep } from './kinds.tsx';
import { momentOf } from './machine/moment.ts';
import { Prose } from './parts.tsx';

/** After a short sentence about a line: what that line is keeping waiting. */
function whatWaits(run: Run, { lane, index, time, type, sentence }: Step): string {
  if ((type !== 'statement' && type !== 'call') || sentence.length > 80) return '';
  const { queues } = momentOf(run, lane, index, time);
  const counts = new Map<string, number>();
  for (const [name, { jobs, more }] of queues) {
    const noun = name === 'ticks' || name === 'microtasks' ? name.slice(0, -1) : 'task';
    if (jobs.length + more > 0) counts.set(noun, (counts.get(noun) ?? 0) + jobs.length + more);
  }
  const parts = Array.from(counts, ([noun, count]) => counted(count, noun));
  return parts.length > 0 ? `Meanwhile ${new Intl.ListFormat('en').format(parts)} must wait.` : '';
}

export function StepCard({ run }: { run: Run }): JSX.Element {
  const current = step.value as Step;
  const kind = kindOfStep(current);
  const [, lead, code] =
    (!current.acts && /^(Line \d+.*? runs: )(.*)/.exec(current.sentence)) || [];
  const branch = branches.value.find((one) => one.step === current.index);
  const endless = scenario.value.whatIfs.some((whatIf) => whatIf.kind !== 'block');
  const wasCut =
    run.ending === 'interrupted' && canRun && !endless && requestFor(scenario.value).tasks;
  return (
    <section class="panel step-card" data-kind={kind} aria-label="This step">
      <div class="step-head">
        <p class="step-number">
          Step {withCommas(current.index + 1)} / {withCommas(run.count)}
        </p>
        <KindTag kind={kind} />
        {current.lane !== run.lanes[0] && <span class="tag">{current.lane.name}</span>}
        {branch && (
          <button
            type="button"
            class="link branch"
            title={`${capitalised(branch.effect || branch.label)} (B)`}
            onClick={() => takeBranch(branch)}
          >
            <Icon name="branch" /> Take the other branch
          </button>
        )}
        {scenario.value.schedule && !branch && !isStale.value && (
          <button type="button" class="link" onClick={() => show(inUsualOrder(scenario.value))}>
            Back to the usual order
          </button>
        )}
        {isStale.value && (
          <span class="tag stale-tag">{failure.value ? 'Out of date' : 'Running…'}</span>
        )}
        {wasCut && !isStale.value && (
          <button type="button" class="link" onClick={runFurther}>
            Cut short: run further
          </button>
        )}
      </div>
      <div aria-live="polite" aria-atomic="true">
        <h2>
          <Prose text={headingOf(current)} />
        </h2>
        <p class="step-sentence">
          {code ? (
            <>
              {lead}
              <code>{code}</code>
            </>
          ) : (
            <Prose text={current.sentence} />
          )}{' '}
          <span class="waiting">{whatWaits(run, current)}</span>
        </p>
      </div>
    </section>
  );
}
