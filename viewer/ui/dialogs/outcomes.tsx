// What `explore` finds in the script, and any two of its outcomes side by side.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { requestFor, type Scenario } from '../../model/scenario.ts';
import { capitalised, counted } from '../../model/words.ts';
import { pinned } from '../../state/actions.ts';
import { ask, runOf } from '../../state/runs.ts';
import { show } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { Prose } from '../parts.tsx';
import { useAnswer } from './answer.ts';
import { closeDialog } from './open.ts';
import { Comparison, type Side } from './side-by-side.tsx';

/** docs/explore.md has the members. */
interface Outcome {
  stdout: string[];
  fails: boolean;
  cause: string | null;
  usual: boolean;
  count: number;
  schedule: string;
  departures: string[];
}

interface Exploration {
  verdict: string;
  extent: string;
  exhaustive: boolean;
  outcomes: Outcome[];
}

const mostListed = 12;
const linesShown = 6;
const [quickSearch, longSearch] = [2, 15];

const searched = (): Scenario => ({ ...pinned(), whatIfs: [], still: true });
const scenarioOf = ({ schedule }: Outcome): Scenario => ({ ...searched(), schedule });

function Pair({ pair, outcomes }: { pair: Outcome[]; outcomes: Outcome[] }): JSX.Element {
  const sideOf = async (outcome: Outcome): Promise<Side> => {
    const scenario = scenarioOf(outcome);
    return {
      name: `Outcome ${outcomes.indexOf(outcome) + 1}`,
      scenario,
      run: await runOf(scenario),
    };
  };
  const sides = useAnswer(() => Promise.all([sideOf(pair[0]), sideOf(pair[1])]), pair);
  return <Comparison sides={sides} />;
}

interface CardProps {
  outcome: Outcome;
  number: number;
  usual?: Outcome;
  isPicked: boolean;
  pick?(): void;
}

function OutcomeCard({ outcome, number, usual, isPicked, pick }: CardProps): JSX.Element {
  const { stdout, fails, cause, count, departures } = outcome;
  const differs = stdout.findIndex((line, at) => line !== (usual ?? outcome).stdout[at]);
  const from = Math.max(differs - 2, 0);
  return (
    <li class="outcome" data-fails={fails}>
      <h3>
        Outcome {number}
        {fails && (
          <span class="tag fails">
            <Icon name="warning" /> Fails
          </span>
        )}
        {outcome.usual && <span class="tag">Usual</span>}
        <small>{counted(count, 'run')}</small>
      </h3>
      {cause && <p class="cause">{capitalised(cause)}</p>}
      <samp>
        {from > 0 && <span>…</span>}
        {stdout.slice(from, from + linesShown).map((line, offset) => (
          <span key={from + offset} data-differs={from + offset === differs}>
            {line.slice(0, 200)}
          </span>
        ))}
        {stdout.length > from + linesShown && <span>…</span>}
        {stdout.length === 0 && <span>(no output)</span>}
      </samp>
      {departures.map((words) => (
        <p key={words}>
          <Prose text={`${capitalised(words)}.`} />
        </p>
      ))}
      <div class="outcome-tools">
        {pick && (
          <label>
            <input type="checkbox" checked={isPicked} onChange={pick} /> Compare
          </label>
        )}
        <button
          type="button"
          class="link"
          onClick={() => {
            closeDialog();
            show(scenarioOf(outcome));
          }}
        >
          Open outcome {number}
        </button>
      </div>
    </li>
  );
}

function Found({ outcomes }: Exploration): JSX.Element {
  const usual = outcomes.find((outcome) => outcome.usual);
  const [pair, setPair] = useState(
    [...new Set([outcomes[0], usual ?? outcomes[0], ...outcomes])].slice(0, 2),
  );
  const pick = (outcome: Outcome): void =>
    setPair(
      pair.includes(outcome) ? pair.filter((one) => one !== outcome) : [...pair, outcome].slice(-2),
    );
  return (
    <>
      <ol class="outcomes">
        {outcomes.slice(0, mostListed).map((outcome, index) => (
          <OutcomeCard
            key={outcome.schedule}
            outcome={outcome}
            number={index + 1}
            usual={usual}
            isPicked={pair.includes(outcome)}
            pick={outcomes.length > 1 ? () => pick(outcome) : undefined}
          />
        ))}
      </ol>
      {outcomes.length > mostListed && (
        <p class="note">and {counted(outcomes.length - mostListed, 'more outcome')}</p>
      )}
      {pair.length === 2 && <Pair pair={pair} outcomes={outcomes} />}
    </>
  );
}

export function Outcomes(): JSX.Element {
  const [seconds, setSeconds] = useState(quickSearch);
  const found = useAnswer<Exploration>(
    async (abandoned) =>
      JSON.parse(
        await ask('explore', JSON.stringify({ ...requestFor(searched()), seconds }), abandoned),
      ),
    [seconds],
  );
  if (!found)
    return (
      <p class="parting" role="status">
        Trying every order that the host allows, for up to {seconds} s…
      </p>
    );
  if (found instanceof Error) return <p class="parting">There is no search: {found.message}.</p>;
  return (
    <div class="exploration">
      <p class="parting" role="status">
        <b>{found.verdict}</b> <Prose text={found.extent} />{' '}
        {!found.exhaustive && seconds < longSearch && (
          <button type="button" class="link" onClick={() => setSeconds(longSearch)}>
            Search for {longSearch} s
          </button>
        )}
      </p>
      <Found {...found} />
    </div>
  );
}
