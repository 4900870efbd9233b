// The what-if switches.
import type { JSX } from 'preact';
import { isSame } from '../../model/targets.ts';
import { type WhatIf, type WhatIfKind, whatIfKinds, whatIfNames } from '../../model/what-ifs.ts';
import { noteIfAlone, offerScenarios, without } from '../../state/actions.ts';
import { isAvailable } from '../../state/runs.ts';
import { activeFile, scenario, show, shown } from '../../state/session.ts';
import type { Kind } from '../kinds.tsx';
import { Panel } from '../parts.tsx';

export const whatIfColours: Record<WhatIfKind, Kind> = {
  block: 'script',
  microtasks: 'microtask',
  timeouts: 'timer',
};

function turnOn(whatIf: WhatIf): void {
  const wanted = offerScenarios(whatIf).find(isAvailable);
  activeFile.value = whatIf.file;
  if (!wanted) return;
  noteIfAlone(wanted);
  show(wanted);
}

function Switch({ kind }: { kind: WhatIfKind }): JSX.Element {
  const targets = shown.value?.targets;
  const on = scenario.value.whatIfs.find((whatIf) => whatIf.kind === kind);
  const chosen = on ?? targets?.usual(kind);
  const choices = (targets?.choices(kind) ?? []).filter((choice) =>
    offerScenarios(choice).some(isAvailable),
  );
  if (chosen && !choices.some((choice) => isSame(choice, chosen))) choices.push(chosen);
  choices.sort((a, b) => a.file.localeCompare(b.file) || a.at - b.at);
  return (
    <li data-kind={whatIfColours[kind]}>
      <button
        type="button"
        role="switch"
        aria-checked={on !== undefined}
        disabled={!chosen}
        onClick={() => (on ? show(without(kind)) : turnOn(chosen as WhatIf))}
      >
        <span class="toggle" />
        {whatIfNames[kind]}
      </button>
      {chosen && (
        <select
          aria-label={`${whatIfNames[kind]}: where`}
          value={choices.findIndex((choice) => isSame(choice, chosen))}
          onChange={({ currentTarget }) => turnOn(choices[+currentTarget.value])}
        >
          {choices.map((choice, index) => (
            <option key={`${choice.file}${choice.at}`} value={index}>
              {targets?.describe(choice)}
            </option>
          ))}
        </select>
      )}
    </li>
  );
}

export function Switches(): JSX.Element {
  return (
    <Panel name="switches" title="What if">
      <ul>
        {whatIfKinds.map((kind) => (
          <Switch key={kind} kind={kind} />
        ))}
      </ul>
    </Panel>
  );
}
