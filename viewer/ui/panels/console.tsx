import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ConsoleLine, Run } from '../../model/run.ts';
import { lastPassing } from '../../model/search.ts';
import { duration, withCommas } from '../../model/words.ts';
import { selection, stepIndex } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { kindOf } from '../kinds.tsx';
import { Empty, Panel } from '../parts.tsx';
import { tab } from './tab.ts';
import { Windowed } from './windowed.tsx';

const longestLine = 4000;
const mostRepeats = 5;

function Line({ run, line, times }: { run: Run; line: ConsoleLine; times: number }): JSX.Element {
  const step = run.step(line.step);
  const job = run.repeatedJob(step) ?? step.job;
  const kind = job ? kindOf(job) : 'task';
  const select = (): void => {
    selection.value = job;
    tab.value = 'causes';
  };
  return (
    <li>
      <button
        type="button"
        class="line"
        data-kind={kind}
        data-error={line.isError}
        data-new={line.step === stepIndex.value}
        title="Show what caused this line"
        onClick={select}
      >
        <Icon name={line.isError ? 'warning' : kind} />
        <samp>
          {line.text.length > longestLine ? `${line.text.slice(0, longestLine)}…` : line.text}
        </samp>
        {times > 1 && <span class="tag">× {withCommas(times)}</span>}
        <time>{duration(line.time)}</time>
      </button>
    </li>
  );
}

/** The first line of each row. A line that comes many times running gets one row, with a count. */
function rowsOf(lines: ConsoleLine[]): number[] {
  const rows: number[] = [];
  for (let start = 0, end = 0; start < lines.length; start = end) {
    while (lines[end]?.text === lines[start].text) end++;
    for (let index = start; index < (end - start > mostRepeats ? start + 1 : end); index++)
      rows.push(index);
  }
  return rows;
}

export function Console({ run }: { run: Run }): JSX.Element {
  const lines = run.console;
  const rows = useMemo(() => rowsOf(lines), [lines]);
  const printed = lastPassing(lines.length, (index) => lines[index].step <= stepIndex.value) + 1;
  const last = lastPassing(rows.length, (row) => rows[row] < printed);
  const row = (index: number): JSX.Element => {
    const end = Math.min(rows[index + 1] ?? printed, printed);
    return <Line key={index} run={run} line={lines[end - 1]} times={end - rows[index]} />;
  };
  return (
    <Panel name="console" title="Console">
      {last < 0 ? (
        <Empty>What the script has printed so far.</Empty>
      ) : (
        <Windowed label="Lines printed so far" count={last + 1} focus={last} row={row} />
      )}
    </Panel>
  );
}
