// The learner puts the output in order before seeing the run.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ConsoleLine, Run } from '../model/run.ts';
import { counted, hostNames } from '../model/words.ts';
import { predicting } from '../state/actions.ts';
import { seek } from '../state/playback.ts';
import { selection } from '../state/session.ts';
import { Icon } from './icon.tsx';
import { KindTag, kindOfStep } from './kinds.tsx';
import { Prose } from './parts.tsx';

const mostLines = 12;

/** An order that says nothing of the true one. */
function mixed(lines: ConsoleLine[]): ConsoleLine[] {
  const rank = ({ text }: ConsoleLine): number =>
    [...text].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x9e3779b1) >>> 0, 7);
  const sorted = lines.toSorted((a, b) => rank(a) - rank(b));
  return sorted.every((line, at) => line === lines[at]) ? sorted.reverse() : sorted;
}

function watch(run: Run, index: number): void {
  predicting.value = false;
  seek(index);
  selection.value = index > 0 ? run.step(index).job : undefined;
}

function Verdict({
  run,
  lines,
  guess,
}: {
  run: Run;
  lines: ConsoleLine[];
  guess: ConsoleLine[];
}): JSX.Element {
  const wrong = lines.findIndex(({ text }, index) => text !== guess[index].text);
  const step = run.step(wrong < 0 ? 0 : lines[wrong].step);
  const start = run.step(step.job?.firstStep ?? step.index);
  const delayed = wrong < 0 ? undefined : run.step(guess[wrong].step).job;
  return (
    <div class="verdict" data-right={wrong < 0} role="status">
      <h4>
        {wrong < 0
          ? 'That is the order.'
          : `The run parts from your guess at step ${step.index + 1}.`}
      </h4>
      {wrong >= 0 && (
        <>
          <p>
            You put <samp>{guess[wrong].text}</samp> in place {wrong + 1}, but{' '}
            <samp>{lines[wrong].text}</samp> comes first.
          </p>
          <p>
            <KindTag kind={kindOfStep(step)} />{' '}
            <Prose text={start === step ? '' : `${start.sentence} `} />
            <Prose text={step.sentence} />
          </p>
          {delayed?.firstStep !== undefined && delayed !== step.job && (
            <p>
              <samp>{guess[wrong].text}</samp> has to wait for step {delayed.firstStep + 1}:{' '}
              <Prose text={run.step(delayed.firstStep).sentence} />
            </p>
          )}
        </>
      )}
      <button type="button" class="primary" onClick={() => watch(run, step.index)}>
        {wrong < 0 ? 'Watch it run' : `Show me step ${step.index + 1}`}
      </button>
    </div>
  );
}

export function Predict({ run }: { run: Run }): JSX.Element {
  const printed = run.console.filter(
    ({ isError, step }) => !isError || !run.errors.some((error) => error.step === step),
  );
  const lines = printed.slice(0, mostLines);
  const [chosen, setGuess] = useState<ConsoleLine[]>([]);
  const [checked, setChecked] = useState(false);
  const guess = chosen.filter((line) => lines.includes(line));
  const complete = guess.length === lines.length;
  const change = (next: ConsoleLine[]): void => {
    setGuess(next);
    setChecked(false);
  };
  // The button that was pressed has gone, and the keyboard must not lose its place.
  useEffect(() => {
    if (document.activeElement === document.body)
      document.querySelector<HTMLElement>('.pool button, .predict .primary')?.focus();
  });
  const wrong =
    checked && complete ? lines.findIndex(({ text }, at) => text !== guess[at].text) : undefined;

  return (
    <section class="whole panel predict" aria-label="Predict the output">
      <h2>In what order does this print?</h2>
      {lines.length < 2 ? (
        <p class="predict-lead">
          This run prints {counted(lines.length, 'line')}, so there is nothing to put in order.
        </p>
      ) : (
        <>
          <p class="predict-lead">
            Read the script, and choose{' '}
            {printed.length > mostLines ? `its first ${mostLines}` : 'its'} lines in the order that
            you expect on {run.host === 'node' ? hostNames.node : 'a browser'}.
          </p>
          <div class="predict-columns">
            <div>
              <h3>{complete ? 'All placed' : 'Lines'}</h3>
              <ul class="pool">
                {mixed(lines)
                  .filter((line) => !guess.includes(line))
                  .map((line) => (
                    <li key={lines.indexOf(line)}>
                      <button type="button" onClick={() => change([...guess, line])}>
                        {line.text || ' '}
                      </button>
                    </li>
                  ))}
              </ul>
              {complete &&
                (checked ? (
                  <Verdict run={run} lines={lines} guess={guess} />
                ) : (
                  <button type="button" class="primary" onClick={() => setChecked(true)}>
                    Check my order
                  </button>
                ))}
            </div>
            <div>
              <h3>Your order</h3>
              <ol class="guess">
                {lines.map((_, at) => (
                  <li key={at} data-wrong={at === wrong}>
                    {guess[at] && (
                      <button
                        type="button"
                        title="Take it back"
                        onClick={() => change(guess.toSpliced(at, 1))}
                      >
                        {guess[at].text || ' '}
                        {wrong !== undefined && (wrong < 0 || at <= wrong) && (
                          <Icon name={at === wrong ? 'close' : 'immediate'} />
                        )}
                      </button>
                    )}
                  </li>
                ))}
              </ol>
            </div>
          </div>
        </>
      )}
    </section>
  );
}
