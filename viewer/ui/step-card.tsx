import type { JSX } from 'preact';
import type { Run, Step } from '../model/run.ts';
import { requestFor } from '../model/scenario.ts';
import { withCommas } from '../model/words.ts';
import { runFurther } from '../state/actions.ts';
import { canRun } from '../state/page-data.ts';
import { failure, isStale, scenario, step } from '../state/session.ts';
import { headingOf, KindTag, kindOfStep } from './kinds.tsx';
import { Prose } from './parts.tsx';

export function StepCard({ run }: { run: Run }): JSX.Element {
  const current = step.value as Step;
  const kind = kindOfStep(current);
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
          <Prose text={current.sentence} />
        </p>
      </div>
    </section>
  );
}
