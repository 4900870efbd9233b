// The whole run as sentences, each with what the switches could do there.
import type { JSX } from 'preact';
import { lastPassing } from '../../model/search.ts';
import { chainFor, isSame } from '../../model/targets.ts';
import { type WhatIf, whatIfNames } from '../../model/what-ifs.ts';
import { capitalised } from '../../model/words.ts';
import { offerScenarios, playWhatIf } from '../../state/actions.ts';
import { branches, takeBranch } from '../../state/branches.ts';
import { seek } from '../../state/playback.ts';
import { isAvailable } from '../../state/runs.ts';
import { type Shown, stepIndex } from '../../state/session.ts';
import { whatIfColours } from '../editor/switches.tsx';
import { Icon } from '../icon.tsx';
import { kindOfStep } from '../kinds.tsx';
import { Prose } from '../parts.tsx';
import { Windowed } from './windowed.tsx';

const mostBranches = 4;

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
  const next = run.notable[lastPassing(run.notable.length, (row) => run.notable[row] <= index) + 1];
  const ownBranches = branches.value.filter((branch) => branch.step >= index && branch.step < next);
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
      {ownBranches.slice(0, isCurrent ? mostBranches : 1).map((branch) => (
        <button
          key={branch.schedule}
          type="button"
          class="offer"
          title="Run it again that way"
          onClick={() => takeBranch(branch)}
        >
          <span class="offer-name">
            <Icon name="branch" /> Or else, here
          </span>
          <span>
            <Prose
              text={`${capitalised(branch.label)}${branch.effect && `, and ${branch.effect}`}.`}
            />
          </span>
        </button>
      ))}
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
