// What the user can do that needs another run.
import { signal } from '@preact/signals';
import type { Host } from '../model/reel.ts';
import type { Run } from '../model/run.ts';
import {
  addressOf,
  hostOf,
  inUsualOrder,
  listingOf,
  plainScenario,
  type Scenario,
} from '../model/scenario.ts';
import type { Project, Start } from '../model/start.ts';
import { sourceOf } from '../model/syntax.ts';
import { withWhatIf } from '../model/targets.ts';
import type { WhatIf, WhatIfKind } from '../model/what-ifs.ts';
import { baseName } from '../model/words.ts';
import { saveDraft, withDraft } from './drafts.ts';
import { canRun, start } from './page-data.ts';
import { pause, play } from './playback.ts';
import { ask } from './runs.ts';
import { activeFile, message, now, projects, scenario, show, shown, stepIndex } from './session.ts';

export const predicting = signal(false);
/** The file has changed on the disk while the editor holds edits of its own. */
export const conflict = signal(false);

/** Why the page can no longer follow the disk. */
export const lost = signal('');
/** The edits that Reset threw away, until there are others. */
export const dropped = signal<Project>();

const sameStep = (): number => stepIndex.value;

export function openProject(project: Project): void {
  activeFile.value = project.entry;
  history.pushState(null, '');
  show(plainScenario(withDraft(project)));
}

export function onHost(host: Host): Scenario {
  return { ...inUsualOrder(scenario.value), host, clicks: [] };
}

/** A script that may run on either host stays on the one that it has got. */
export const pinned = (): Scenario => ({
  ...inUsualOrder(scenario.value),
  host: hostOf(scenario.value) ?? shown.value?.run.host,
});

export const without = (kind: WhatIfKind): Scenario => ({
  ...scenario.value,
  whatIfs: scenario.value.whatIfs.filter((whatIf) => whatIf.kind !== kind),
});

/** An export may hold a switch at this place only with the others off. */
export const offerScenarios = (whatIf: WhatIf): Scenario[] => [
  withWhatIf(pinned(), whatIf),
  { ...pinned(), whatIfs: [whatIf] },
];

/** Says so, if showing that scenario turns another switch off. */
export function noteIfAlone({ whatIfs }: Scenario): void {
  if (scenario.value.whatIfs.some((on) => !whatIfs.some(({ kind }) => kind === on.kind)))
    message.value = 'This page holds the switches together only at their usual places.';
}

/** Turns a switch on, and plays from just before it acts. */
export async function playWhatIf(wanted: Scenario, { file, kind }: WhatIf): Promise<void> {
  const listing = listingOf(wanted, file, shown.value?.base);
  const source = sourceOf(file, listing.text);
  const land = (run: Run): number => {
    const first = run.find(({ place, type }) => {
      const at = place?.file === file && type === 'statement' ? source.offsetOf(place) : -1;
      return listing.kindsIn(at, at + 1).includes(kind);
    });
    return (first?.index ?? 1) - 1;
  };
  noteIfAlone(wanted);
  if (await show(wanted, land)) play();
}

export function addClick(selector: string): void {
  if (!canRun) {
    message.value = 'A saved run cannot take a new click. Open the script with glassloop view.';
    return;
  }
  // Just after the present, so that what has been seen stays as it was.
  const at = Math.floor(now.value) + 1;
  const clicks = [...scenario.value.clicks, { selector, at, fromStart: true }];
  const land = (run: Run): number => {
    const click = run.find(({ job }) => job?.kind === 'click' && Math.floor(job.due ?? 0) === at);
    return click?.index ?? run.stepAt(at);
  };
  show({ ...pinned(), clicks }, land);
}

export function editProject(changes: Partial<Project>, whatIfs = scenario.value.whatIfs): void {
  const project = { ...scenario.value.project, ...changes, edited: true };
  pause();
  dropped.value = undefined;
  if (!saveDraft(project)) message.value = 'The browser will not keep this text over a reload.';
  show({ ...inUsualOrder(scenario.value), project, whatIfs, further: false }, sameStep);
}

export function dropEdits(): void {
  const { entry } = scenario.value.project;
  const project = projects.value.find((one) => one.entry === entry) ?? projects.value[0];
  dropped.value = scenario.value.project;
  saveDraft(project);
  conflict.value = false;
  activeFile.value = project.entry;
  show({ ...inUsualOrder(scenario.value), project, whatIfs: [] });
}

export function removeFile(name: string): void {
  const { files, page, entry } = scenario.value.project;
  const { [name]: _, ...others } = files;
  const before = scenario.value.project;
  activeFile.value = entry;
  editProject({ files: others, page: page === name ? undefined : page }, []);
  dropped.value = before;
}

export const runFurther = (): Promise<boolean> =>
  show({ ...scenario.value, further: true }, (run) => run.count - 1);

export async function exportPage(everyLesson: boolean): Promise<void> {
  const { project } = scenario.value;
  const subject: Start = everyLesson
    ? { lessons: start.lessons }
    : { project, address: `${addressOf(scenario.value)}&step=${stepIndex.value + 1}` };
  message.value = 'Recording the what-ifs…';
  try {
    const page = new Blob([await ask('export', JSON.stringify(subject))], { type: 'text/html' });
    const link = document.createElement('a');
    link.href = URL.createObjectURL(page);
    link.download = `${everyLesson ? 'lessons' : baseName(project.entry).replace(/\.\w+$/, '')}.html`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    message.value = `Saved ${link.download}. It opens with no server and no network.`;
  } catch (error) {
    message.value = `The page was not saved: ${(error as Error).message}.`;
  }
}
