// Follows the files on the disk.
import { inUsualOrder } from '../model/scenario.ts';
import { type Project, projectsOf } from '../model/start.ts';
import { conflict, lost } from './actions.ts';
import { start } from './page-data.ts';
import { ask, forgetRuns } from './runs.ts';
import { activeFile, projects, scenario, show, shown, stepIndex } from './session.ts';

const interval = 250;

/** By file, a word that changes with it. */
const stamps = new Map<string, string>();

async function hasChanged(): Promise<boolean> {
  const { files } = scenario.value.project;
  const names = [...new Set(['', ...Object.keys(files), ...(shown.value?.run.files.keys() ?? [])])];
  const fresh = (await ask('stamps', names.join('\n'))).split('\n');
  // A file that is seen for the first time may have changed since it was read.
  const changed = names.some((name, index) => stamps.get(name) !== fresh[index]);
  for (const [index, name] of names.entries()) stamps.set(name, fresh[index]);
  return changed;
}

async function reload(isFirst: boolean): Promise<void> {
  Object.assign(start, JSON.parse(await ask('start', '')));
  const current = scenario.value;
  const ownProject = (): Project | undefined =>
    projects.value.find(({ entry }) => start.script || entry === current.project.entry);
  const ownFiles = (): string => JSON.stringify(ownProject()?.files);
  const before = ownFiles();
  projects.value = projectsOf(start);
  const differs = ownFiles() !== before;
  if (isFirst && !differs) return;
  forgetRuns();
  conflict.value ||= differs && current.project.edited === true;
  const fresh = ownProject();
  const project = current.project.edited || !fresh ? current.project : fresh;
  if (project.entry !== current.project.entry) activeFile.value = project.entry;
  await show(
    {
      ...inUsualOrder(current),
      project,
      whatIfs: differs && project === fresh ? [] : current.whatIfs,
    },
    () => stepIndex.value,
  );
}

let failures = 0;

export async function followDisk(): Promise<void> {
  try {
    const known = stamps.size;
    if (!document.hidden && ((await hasChanged()) || failures > 0))
      await reload(stamps.size !== known);
    failures = 0;
    lost.value = '';
  } catch (error) {
    // An editor that saves by renaming leaves no file for a moment.
    if (++failures > 2)
      lost.value = `The page is not following the disk: ${(error as Error).message}.`;
  }
  setTimeout(followDisk, lost.value ? 4 * interval : interval);
}
