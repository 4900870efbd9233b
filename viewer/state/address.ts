// Keeps the address and the page in step with each other.
import { effect } from '@preact/signals';
import { addressOf, scenarioAt } from '../model/scenario.ts';
import { predicting } from './actions.ts';
import { withDraft } from './drafts.ts';
import { start } from './page-data.ts';
import { seek } from './playback.ts';
import { activeFile, isStale, projects, scenario, show, stepIndex } from './session.ts';

// Browsers refuse to rewrite an address more often than this.
const leastInterval = 110;

async function open(address: string): Promise<void> {
  const wanted = scenarioAt(address, projects.value);
  const parts = new URLSearchParams(address);
  const index = (Number.parseInt(parts.get('step') ?? '', 10) || 1) - 1;
  predicting.value = parts.has('predict');
  activeFile.value = wanted.project.entry;
  if (await show({ ...wanted, project: withDraft(wanted.project) }, () => index)) seek(index);
}

export async function followAddress(): Promise<void> {
  addEventListener('hashchange', () => open(location.hash.slice(1)));
  await open(location.hash.slice(1) || (start.address ?? ''));

  let wanted = '';
  let resting = false;
  const write = (): void => {
    resting = wanted !== '';
    if (!resting) return;
    history.replaceState(null, '', `#${wanted}`);
    wanted = '';
    setTimeout(write, leastInterval);
  };
  effect(() => {
    const parts = [addressOf(scenario.value), `step=${stepIndex.value + 1}`];
    wanted = isStale.value
      ? ''
      : [...parts, predicting.value && 'predict'].filter(Boolean).join('&');
    if (!resting) write();
  });
}
