import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { predicting } from '../state/actions.ts';
import { failure, isStale, message, shown } from '../state/session.ts';
import { Controls } from './controls.tsx';
import { Dialogs } from './dialogs/dialogs.tsx';
import { SourcePanel } from './editor/source-panel.tsx';
import { Header } from './header.tsx';
import { Machine } from './machine/machine.tsx';
import { Console } from './panels/console.tsx';
import { Screen } from './panels/screen.tsx';
import { Telling } from './panels/telling.tsx';
import { Predict } from './predict.tsx';
import { StepCard } from './step-card.tsx';
import { Timeline } from './timeline/timeline.tsx';

function Toast(): JSX.Element {
  const text = message.value;
  useEffect(() => {
    // What ends in an ellipsis is still going on.
    const timer = text.endsWith('…') ? undefined : setTimeout(() => (message.value = ''), 5000);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <div class="toast" role="status">
      {text && <p>{text}</p>}
    </div>
  );
}

function RunView(): JSX.Element {
  const { value } = shown;
  if (!value)
    return (
      <p class="whole panel empty">{failure.value ? 'There is no run to show.' : 'Running…'}</p>
    );
  if (predicting.value) return <Predict run={value.run} />;
  return (
    <>
      <section class="transport panel of-run" aria-label="Playback">
        <Controls run={value.run} />
        <Timeline run={value.run} />
      </section>
      <div class="middle of-run">
        <StepCard run={value.run} />
        <Machine run={value.run} />
      </div>
      <div class="side of-run">
        {value.run.host === 'browser' && <Screen shown={value} />}
        <Console run={value.run} />
        <Telling shown={value} />
      </div>
    </>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <main data-stale={isStale.value} data-predicting={predicting.value}>
        <SourcePanel />
        <RunView />
      </main>
      <Dialogs />
      <Toast />
    </>
  );
}
