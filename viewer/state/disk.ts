// Follows the files on the disk.
import { projectsOf } from '../model/start.ts';
import { conflict } from './actions.ts';
import { start } from './page-data.ts';
import { ask, forgetRuns } from './runs.ts';
import { projects, scenario, show, shown, stepIndex } from './session.ts';

const interval = 250;

/** By file, a word that changes with it. */
const stamps = new Map<string, string>();

async function hasChanged(): Promise<boolean> {
  const { files } = scenario.value.project;
  const names = [...new Set([...Object.keys(files), ...(shown.value?.run.files.keys() ?? [])])];
  const fresh = (await ask('stamps', names.join('\n'))).split('\n');
  // A file that is seen for the first time may have changed since it was read.
  const changed = names.some((name, index) => stamps.get(name) !== fresh[index]);
  for (const [index, name] of names.entries()) stamps.set(name, fresh[index]);
  return changed;
}

async function reload(isFirst: boolean): Promise<void> {
  Object.assign(start, JSON.parse(await ask('start', '')));
  const current = scenario.value;
  const ownFiles = (): string =>
    JSON.stringify(projects.value.find(({ entry }) => entry === current.project.entry)?.files);
  const before = ownFiles();
  projects.value = projectsOf(start);
  const differs = ownFiles() !== before;
  if (isFirst && !differs) return;
  forgetRuns();
  conflict.value ||= differs && current.project.edited === true;
  const fresh = projects.value.find(({ entry }) => entry === current.project.entry);
  const project = current.project.edited || !fresh ? current.project : fresh;
  await show(
    { ...current, project, whatIfs: differs && project === fresh ? [] : current.whatIfs },
    () => stepIndex.value,
  );
}

export async function followDisk(): Promise<void> {
  try {
    const known = stamps.size;
    if (!document.hidden && (await hasChanged())) await reload(stamps.size !== known);
  } catch {
    // An editor that saves by renaming leaves no file for a moment. The next look finds it.
  }
  setTimeout(followDisk, interval);
}
