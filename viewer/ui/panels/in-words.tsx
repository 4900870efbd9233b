// The whole run as sentences, each with what the switches could do there.
import type { JSX } from 'preact';
import { lastPassing } from '../../model/search.ts';
import { chainFor, isSame } from '../../model/targets.ts';
import { type WhatIf, whatIfNames } from '../../model/what-ifs.ts';
import { offerScenarios, playWhatIf } from '../../state/actions.ts';
import { seek } from '../../state/playback.ts';
import { isAvailable } from '../../state/runs.ts';
import { type Shown, stepIndex } from '../../state/session.ts';
import { whatIfColours } from '../editor/switches.tsx';
import { Icon } from '../icon.tsx';
import { kindOfStep } from '../kinds.tsx';
import { Prose } from '../parts.tsx';
import { Windowed } from './windowed.tsx';

function Offer({ shown, whatIf }: { shown: Shown; whatIf: WhatIf }): JSX.Element | null {
  const wanted = offerScenarios(whatIf).find(isAvailable);
  if (!wanted) return null;
  const { removed, added } = shown.targets.preview(whatIf);
  return (
    <button
      type="button"
      class="offer"
      data-kind={whatIfColours[whatIf.kind]}
      title="Turn it on here, and play"
      onClick={() => playWhatIf(wanted, whatIf)}
    >
      <span class="offer-name">
        <Icon name="play" /> {whatIfNames[whatIf.kind]}
      </span>
      {removed && <del>{removed}</del>}
      <ins>{added}</ins>
    </button>
  );
}

function Row({
  shown,
  index,
  isCurrent,
}: {
  shown: Shown;
  index: number;
  isCurrent: boolean;
}): JSX.Element {
  const { run, targets, scenario } = shown;
  const step = run.step(index);
  const kind = kindOfStep(step);
  // Away from the current step, only the switches' usual places are shown, or the words would drown.
  const offers = targets.offers(step).filter((offer) => {
    if (isCurrent) return offer.kind === 'block' || (step.job && offer.kind === chainFor(step.job));
    const usual = targets.usual(offer.kind);
    return (
      usual &&
      isSame(offer, usual) &&
      scenario.whatIfs.length === 0 &&
      (step.job?.firstStep ?? 0) < 200
    );
  });
  return (
    <li>
      <button
        type="button"
        class="row words-row"
        data-kind={kind}
        aria-current={isCurrent}
        onClick={() => seek(index)}
      >
        <span class="row-number">{index + 1}</span>
        <Icon name={kind} />
        <span>
          {step.lane !== run.lanes[0] && <b>{step.lane.name}: </b>}
          <Prose text={step.sentence} />
        </span>
      </button>
      {offers.map((offer) => (
        <Offer key={offer.kind} shown={shown} whatIf={offer} />
      ))}
    </li>
  );
}

export function InWords({ shown }: { shown: Shown }): JSX.Element {
  const { notable } = shown.run;
  const current = lastPassing(notable.length, (row) => notable[row] <= stepIndex.value);
  return (
    <Windowed
      label="The run in words"
      count={notable.length}
      focus={current}
      row={(row) => (
        <Row key={row} shown={shown} index={notable[row]} isCurrent={row === current} />
      )}
    />
  );
}
