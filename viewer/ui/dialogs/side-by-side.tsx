// Two runs of one script, from where they part.
import type { JSX } from 'preact';
import type { Run, Step } from '../../model/run.ts';
import type { Scenario } from '../../model/scenario.ts';
import { counted, withCommas } from '../../model/words.ts';
import { show } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { kindOfStep } from '../kinds.tsx';
import { Prose } from '../parts.tsx';
import { closeDialog } from './open.ts';

export interface Side {
  name: string;
  scenario: Scenario;
  run: Run;
}

const linesBefore = 4;
const linesAfter = 10;

/** The user's statements and calls, in the order they ran. */
function codeSteps(run: Run): Step[] {
  const steps: Step[] = [];
  run.find((step) => (step.type === 'call' || step.type === 'statement') && steps.push(step) < 0);
  return steps;
}

/** The first index at which the lists differ, or -1. What follows a stop is not known. */
function parting(a: string[], b: string[], sides: Side[]): number {
  const shared = Math.min(a.length, b.length);
  const index = a.slice(0, shared).findIndex((item, at) => item !== b[at]);
  const shorter = sides[a.length < b.length ? 0 : 1];
  return index < 0 && a.length !== b.length && shorter.run.ending === 'finished' ? shared : index;
}

function open({ scenario }: Side, index: number): void {
  closeDialog();
  show(scenario, () => index);
}

function Column({ side, line, step }: { side: Side; line: number; step?: Step }): JSX.Element {
  const { name, run } = side;
  const from = Math.max(line - linesBefore, 0);
  const lines = run.console.slice(from, Math.max(line, 0) + linesAfter);
  const start = step?.job?.firstStep;
  return (
    <section aria-label={name}>
      <h3>{name}</h3>
      <ol class="outputs" start={from + 1}>
        {lines.map(({ text, step: index, isError }, offset) => {
          const kind = kindOfStep(run.step(index));
          return (
            <li key={index + text} data-parts={from + offset === line}>
              <button
                type="button"
                class="line"
                data-kind={kind}
                data-error={isError}
                onClick={() => open(side, index)}
              >
                <Icon name={isError ? 'warning' : kind} />
                <samp>{text.slice(0, 400)}</samp>
                {from + offset === line && <span class="tag">they part</span>}
              </button>
            </li>
          );
        })}
      </ol>
      {run.console.length === 0 && <p class="note">It prints nothing.</p>}
      {run.console.length > from + lines.length && (
        <p class="note">and {counted(run.console.length - from - lines.length, 'more line')}</p>
      )}
      {step && (
        <div class="why" data-kind={kindOfStep(step)}>
          <p>
            {start !== undefined && start !== step.index && (
              <Prose text={`${run.step(start).sentence} `} />
            )}
            {(step.acts || step.type !== 'call') && <Prose text={step.sentence} />}
          </p>
          <button type="button" class="link" onClick={() => open(side, step.index)}>
            Open at step {step.index + 1}
          </button>
        </div>
      )}
    </section>
  );
}

function SideBySide({ sides }: { sides: [Side, Side] }): JSX.Element {
  const [a, b] = sides.map(({ run }) => run.console.map(({ text }) => text));
  const line = parting(a, b, sides);
  const code = sides.map(({ run }) => codeSteps(run));
  const [first, second] = code.map((steps) =>
    steps.map(({ place }) => `${place?.file}:${place?.line}:${place?.column}`),
  );
  const at = parting(first, second, sides);
  const stepOf = ({ run }: Side, index: number): Step | undefined => {
    if (at >= 0) return code[index][at] ?? run.step(run.count - 1);
    return line < 0 ? undefined : run.step(run.console[line]?.step ?? run.count - 1);
  };
  let verdict = `They print the same ${line > 0 ? `for ${counted(line, 'line')}, and then part` : 'lines'}.`;
  if (line === 0) verdict = 'They part at the first line that they print.';
  if (line < 0)
    verdict +=
      at < 0
        ? ' They run the same code in the same order.'
        : ' But they run their code in different orders.';
  if (line >= 0 && at < 0)
    verdict += ' They run the same code in the same order, so it is the values that differ.';
  if (line < 0 && a.length !== b.length)
    verdict += ` Before they were stopped, ${sides[0].name} got through ${counted(a.length, 'line')} and ${sides[1].name} ${withCommas(b.length)}.`;
  return (
    <>
      <p class="parting">{verdict}</p>
      <div class="sides">
        {sides.map((side, index) => (
          <Column key={side.name} side={side} line={line} step={stepOf(side, index)} />
        ))}
      </div>
    </>
  );
}

export function Comparison({ sides }: { sides: [Side, Side] | Error | undefined }): JSX.Element {
  if (Array.isArray(sides)) return <SideBySide sides={sides} />;
  return <p class="parting">{sides ? `There is no run: ${sides.message}.` : 'Running the two…'}</p>;
}
