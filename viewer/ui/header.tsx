import type { JSX } from 'preact';
import type { Host } from '../model/reel.ts';
import { hostOf, plainScenario, type Scenario } from '../model/scenario.ts';
import { isPage } from '../model/syntax.ts';
import { hostNames } from '../model/words.ts';
import { exportPage, onHost, predicting } from '../state/actions.ts';
import { canRun, start } from '../state/page-data.ts';
import { seek } from '../state/playback.ts';
import { isAvailable } from '../state/runs.ts';
import { isRewritten, projects, scenario, show, shown } from '../state/session.ts';
import { dialog } from './dialogs/open.ts';
import { Icon } from './icon.tsx';
import { IconButton } from './parts.tsx';

/** The same scenario on that host, or in an export at least the same script. */
export function scenarioOn(host: Host): Scenario | undefined {
  const { project } = scenario.value;
  if (isPage(project.entry) && host === 'node') return undefined;
  return [onHost(host), { ...plainScenario(project), host }].find(isAvailable);
}

function HostSwitch(): JSX.Element {
  const current = hostOf(scenario.value) ?? shown.value?.run.host;
  return (
    <fieldset class="segments" aria-label="Host">
      {(['browser', 'node'] as const).map((host) => (
        <button
          key={host}
          type="button"
          aria-pressed={host === current}
          disabled={host !== current && !scenarioOn(host)}
          onClick={() => host !== current && show(scenarioOn(host) as Scenario)}
        >
          {hostNames[host]}
        </button>
      ))}
    </fieldset>
  );
}

function Title(): JSX.Element {
  const { title, entry } = scenario.value.project;
  if (!start.lessons) return <p class="title">{title}</p>;
  const number = projects.value.findIndex((project) => project.entry === entry) + 1;
  return (
    <button
      type="button"
      class="picker"
      aria-haspopup="dialog"
      onClick={() => (dialog.value = 'lessons')}
    >
      <span class="picker-number">
        Lesson {number} of {projects.value.length}
      </span>
      <span class="title">{isRewritten.value ? 'Your script' : title}</span>
      <Icon name="down" />
    </button>
  );
}

export function Header(): JSX.Element {
  return (
    <header>
      <h1>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <circle class="logo-loop" cx="12" cy="12" r="8.5" />
          <circle class="logo-job" cx="18" cy="6" r="3.8" />
        </svg>
        <span>Glassloop</span>
      </h1>
      <Title />
      <HostSwitch />
      <nav aria-label="Tools">
        {canRun && (
          <IconButton
            icon="branch"
            label="Explore"
            keys="X"
            worded
            onClick={() => (dialog.value = 'outcomes')}
          />
        )}
        <IconButton
          icon="compare"
          label="Compare hosts"
          worded
          disabled={!scenarioOn('node') || !scenarioOn('browser')}
          onClick={() => (dialog.value = 'hosts')}
        />
        <IconButton
          icon="predict"
          label="Predict"
          worded
          pressed={predicting.value}
          onClick={() => {
            seek(0);
            predicting.value = !predicting.value;
          }}
        />
        <IconButton
          icon="book"
          label="Concepts"
          worded
          onClick={() => (dialog.value = 'concepts')}
        />
        {canRun && (
          <IconButton icon="save" label="Export" worded onClick={() => exportPage(false)} />
        )}
        <IconButton icon="keys" label="Keys" keys="?" onClick={() => (dialog.value = 'keys')} />
      </nav>
    </header>
  );
}
