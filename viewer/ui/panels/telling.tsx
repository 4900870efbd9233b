// The four ways of reading a run: in words, as a log, by its findings, and by cause.
import type { JSX } from 'preact';
import type { Run } from '../../model/run.ts';
import { seek } from '../../state/playback.ts';
import { type Shown, stepIndex } from '../../state/session.ts';
import { KindTag, kindOfStep } from '../kinds.tsx';
import { Prose } from '../parts.tsx';
import { Causes } from './causes.tsx';
import { Findings } from './findings.tsx';
import { InWords } from './in-words.tsx';
import { tab, tabNames } from './tab.ts';
import { Windowed } from './windowed.tsx';

function LogRow({
  run,
  index,
  isCurrent,
}: {
  run: Run;
  index: number;
  isCurrent: boolean;
}): JSX.Element {
  const step = run.step(index);
  const kind = kindOfStep(step);
  return (
    <li>
      <button
        type="button"
        class="row log-row"
        data-kind={kind}
        aria-current={isCurrent}
        onClick={() => seek(index)}
      >
        <time>{step.time.toFixed(3)}</time>
        <KindTag kind={kind} />
        <span>
          {step.lane !== run.lanes[0] && `${step.lane.name}: `}
          <Prose text={step.what} />
        </span>
      </button>
    </li>
  );
}

function Log({ run }: { run: Run }): JSX.Element {
  const current = stepIndex.value;
  return (
    <Windowed
      label="Every step, with its time in milliseconds"
      count={run.count}
      focus={current}
      row={(index) => <LogRow key={index} run={run} index={index} isCurrent={index === current} />}
    />
  );
}

export function Telling({ shown }: { shown: Shown }): JSX.Element {
  const { run } = shown;
  return (
    <section class="panel telling" aria-label="The run">
      <div class="tabs">
        {Object.entries(tabNames).map(([name, title]) => (
          <button
            key={name}
            type="button"
            aria-pressed={tab.value === name}
            onClick={() => (tab.value = name as typeof tab.value)}
          >
            {title}
            {name === 'findings' && run.findings.length > 0 && (
              <span class="count">{run.findings.length}</span>
            )}
          </button>
        ))}
      </div>
      {tab.value === 'words' && <InWords shown={shown} />}
      {tab.value === 'log' && <Log run={run} />}
      {tab.value === 'findings' && <Findings run={run} />}
      {tab.value === 'causes' && <Causes run={run} />}
    </section>
  );
}
