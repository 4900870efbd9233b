import type { JSX } from 'preact';
import type { ConsoleLine, Run } from '../../model/run.ts';
import { lastPassing } from '../../model/search.ts';
import { duration } from '../../model/words.ts';
import { selection, stepIndex } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { kindOfStep } from '../kinds.tsx';
import { Empty, Panel } from '../parts.tsx';
import { tab } from './tab.ts';
import { Windowed } from './windowed.tsx';

const longestLine = 4000;

function Line({ run, line, isNew }: { run: Run; line: ConsoleLine; isNew: boolean }): JSX.Element {
  const step = run.step(line.step);
  const kind = kindOfStep(step);
  const select = (): void => {
    selection.value = step.job;
    tab.value = 'causes';
  };
  return (
    <li>
      <button
        type="button"
        class="line"
        data-kind={kind}
        data-error={line.isError}
        data-new={isNew}
        title="Show what caused this line"
        onClick={select}
      >
        <Icon name={line.isError ? 'warning' : kind} />
        <samp>
          {line.text.length > longestLine ? `${line.text.slice(0, longestLine)}…` : line.text}
        </samp>
        <time>{duration(step.time)}</time>
      </button>
    </li>
  );
}

export function Console({ run }: { run: Run }): JSX.Element {
  const lines = run.console;
  const last = lastPassing(lines.length, (index) => lines[index].step <= stepIndex.value);
  return (
    <Panel name="console" title="Console">
      {last < 0 ? (
        <Empty>What the script has printed so far.</Empty>
      ) : (
        <Windowed
          label="Lines printed so far"
          count={last + 1}
          focus={last}
          row={(index) => (
            <Line
              key={index}
              run={run}
              line={lines[index]}
              isNew={lines[index].step === stepIndex.value}
            />
          )}
        />
      )}
    </Panel>
  );
}
