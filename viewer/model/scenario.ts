// One way of running a project, and the request for that run.
import { Listing } from './listing.ts';
import type { Host } from './reel.ts';
import type { Run, Step } from './run.ts';
import type { Click, Project } from './start.ts';
import { isPage, type Source, sourceOf } from './syntax.ts';
import { blockTime, editsFor, type WhatIf, type WhatIfKind, whatIfKinds } from './what-ifs.ts';

export interface Scenario {
  project: Project;
  host?: Host;
  whatIfs: WhatIf[];
  /** The user's own, made on the screen. */
  clicks: Click[];
  /** The run may take all the real time that `explain` would give it. */
  further?: boolean;
  /** An order other than the usual one. It fits only these files, clicks and host. */
  schedule?: string;
  /** With no marker and no scripted click, whose timing a search would waste its runs on. */
  still?: boolean;
}

/** What src/cli/view/errands.cpp reads. */
export interface Request {
  entry: string;
  files: Record<string, string>;
  lesson: boolean;
  host?: Host;
  clicks: Click[];
  schedule?: string;
  staged: boolean;
  animated: boolean;
  paced?: boolean;
  firstFrameAtOnce?: boolean;
  repeats?: number;
  /** The virtual time at which to stop, or else the number of tasks. */
  until?: number;
  tasks?: number;
}

/** An edit must not wait for the real time that an endless script would get. */
const mostTasks = 10_000;
/** How long an endless chain is watched for. */
const chainTime = 300;

export const plainScenario = (project: Project): Scenario => ({ project, whatIfs: [], clicks: [] });

export const hostOf = ({ project, host }: Scenario): Host | undefined =>
  isPage(project.entry) ? 'browser' : (host ?? project.host);

const isStaged = ({ project, whatIfs }: Scenario): boolean => project.lesson || whatIfs.length > 0;

export const isAnimated = (scenario: Scenario): boolean => isStaged(scenario) && !scenario.still;

/** For a scenario that is about to change. */
export const inUsualOrder = (scenario: Scenario): Scenario => ({
  ...scenario,
  schedule: undefined,
  still: false,
});

/** The page's address without the step. It also names a recording. */
export function addressOf(scenario: Scenario): string {
  const { project, whatIfs, clicks, further } = scenario;
  const parts = new URLSearchParams();
  if (project.lesson) parts.set('lesson', project.entry);
  if (hostOf(scenario)) parts.set('host', hostOf(scenario) as Host);
  for (const kind of whatIfKinds) {
    const whatIf = whatIfs.find((one) => one.kind === kind);
    if (whatIf) parts.set(kind, `${whatIf.file}@${whatIf.at}`);
  }
  for (const { selector, at } of clicks) parts.append('click', `${selector}@${at}`);
  if (further) parts.set('further', '1');
  if (scenario.schedule) parts.set('schedule', scenario.schedule);
  if (scenario.still) parts.set('still', '1');
  return `${parts}`.replaceAll('%40', '@').replaceAll('%2F', '/');
}

export function scenarioAt(address: string, projects: Project[]): Scenario {
  const parts = new URLSearchParams(address);
  const pairs = (key: string): [string, number][] =>
    parts.getAll(key).flatMap((text) => {
      const found = /^(.+)@(\d{1,9})$/.exec(text);
      return found ? [[found[1], +found[2]]] : [];
    });
  return {
    project: projects.find(({ entry }) => entry === parts.get('lesson')) ?? projects[0],
    host: (['browser', 'node'] as const).find((host) => host === parts.get('host')),
    whatIfs: whatIfKinds.flatMap((kind) =>
      pairs(kind)
        .slice(0, 1)
        .map(([file, at]) => ({ kind, file, at })),
    ),
    clicks: pairs('click').map(([selector, at]) => ({ selector, at, fromStart: true })),
    further: parts.has('further'),
    // Anything else would be taken for the name of a file.
    schedule: parts.get('schedule')?.match(/^v\d+,[\w.,=-]*$/)?.[0],
    still: parts.has('still'),
  };
}

/** The file without the switches' changes. `run` knows of those that the script loaded itself. */
export const originalOf = (project: Project, file: string, run?: Run): Source =>
  sourceOf(file, project.files[file] ?? run?.files.get(file) ?? '');

export function listingOf({ project, whatIfs }: Scenario, file: string, base?: Run): Listing {
  const source = originalOf(project, file, base);
  const edits = whatIfs.flatMap((whatIf) => (whatIf.file === file ? editsFor(whatIf, source) : []));
  return new Listing(source.text, edits);
}

/** The first step of the plain run at which the switch would act. */
function firstStepOf({ file, at }: WhatIf, project: Project, base: Run): Step | undefined {
  const source = originalOf(project, file, base);
  const callback = source.functionAt(at);
  const end = callback?.from === at ? callback.to : at + 1;
  return base.find(({ place, type }) => {
    if (place?.file !== file || (type !== 'call' && type !== 'statement')) return false;
    const offset = source.offsetOf(place);
    return offset >= at && offset < end;
  });
}

function withWhatIfs(request: Request, scenario: Scenario, base: Run): Request {
  const { project, whatIfs } = scenario;
  const first = new Map(whatIfs.map((one) => [one.kind, firstStepOf(one, project, base)]));
  const timeOf = (kind: WhatIfKind): number => Math.floor(first.get(kind)?.time ?? 0);
  const chains = whatIfKinds.filter((kind) => kind !== 'block' && first.has(kind));
  const blocked = first.has('block') ? blockTime : 0;

  const times = first.has('block') ? [timeOf('block') + blockTime / 2] : [];
  let until: number | undefined;
  if (chains.length > 0) {
    const begin = Math.max(...chains.map(timeOf)) + blocked;
    const { started = 0, finished = started } = first.get(chains[0])?.job ?? {};
    times.push(...[0.2, 0.45, 0.7].map((part) => begin + part * chainTime));
    until = Math.ceil(begin + Math.max(chainTime, 3 * (finished - started)));
    until = Math.max(until, ...scenario.clicks.map(({ at }) => at + chainTime / 6));
  }
  const selector = isPage(request.entry) ? 'body' : 'button';
  const files = whatIfs.map(({ file }) => [file, listingOf(scenario, file, base).text]);
  const blocksScript = first.get('block')?.job?.kind === 'script' && timeOf('block') === 0;
  return {
    ...request,
    host: base.host,
    files: { ...request.files, ...Object.fromEntries(files) },
    clicks: [...request.clicks, ...times.map((at) => ({ selector, at, fromStart: true }))],
    schedule: undefined,
    paced: first.has('microtasks'),
    repeats: first.has('microtasks') ? 6 : undefined,
    // So that the whole of the block counts against a frame.
    firstFrameAtOnce: blocksScript && base.host === 'browser',
    until,
    tasks: scenario.further ? undefined : mostTasks,
  };
}

/** With any switch on, `base` is the run that has none. */
export function requestFor(scenario: Scenario, base?: Run): Request {
  const { project, clicks, whatIfs } = scenario;
  const host = hostOf(scenario);
  const entry = (host !== 'node' && project.page) || project.entry;
  const untouched =
    !project.edited && clicks.length === 0 && host === hostOf(plainScenario(project));
  const request: Request = {
    entry,
    files: project.files,
    lesson: project.lesson,
    host: isPage(entry) ? 'browser' : host,
    clicks: [...project.clicks, ...clicks],
    schedule: scenario.schedule ?? (untouched ? project.schedule : undefined),
    staged: isStaged(scenario),
    animated: isAnimated(scenario),
    tasks: (project.lesson || project.edited) && !scenario.further ? mostTasks : undefined,
  };
  if (base && whatIfs.length > 0) return withWhatIfs(request, scenario, base);
  if (project.lesson && !scenario.still && project.clicks.length === 0 && !isPage(entry))
    request.clicks.push({ selector: 'button', at: 100, fromStart: true });
  return request;
}
