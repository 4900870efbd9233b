// Where runs come from: the server, or the page's own recordings.
import { parseReel } from '../model/reel.ts';
import { Run } from '../model/run.ts';
import { addressOf, requestFor, type Scenario } from '../model/scenario.ts';
import { canRun, hasServer, recordings, start } from './page-data.ts';

const mostKept = 12;
const kept = new Map<string, Run>();

export async function ask(what: string, body: string, signal?: AbortSignal): Promise<string> {
  const response = await fetch(what, { method: 'POST', body, signal }).catch(() => {
    throw new Error('the server has stopped. Start `glassloop view` again');
  });
  const text = await response.text();
  if (response.status === 413) throw new Error('the files are over the 32 MB that a run may have');
  if (!response.ok) throw new Error(text.trim().replace(/\.$/, ''));
  return text;
}

const keyOf = (scenario: Scenario): string =>
  start.trace === undefined ? addressOf(scenario) : 'trace';

export const isAvailable = (scenario: Scenario): boolean =>
  canRun || (start.trace === undefined && recordings.has(keyOf(scenario)));

/** An export's are deflated, in base64. */
async function recording(key: string): Promise<string | undefined> {
  const text = recordings.get(key)?.textContent;
  if (!text || hasServer) return text;
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')),
  ).text();
}

/** With any switch on, `base` is the run that has none. */
export async function runOf(scenario: Scenario, base?: Run, signal?: AbortSignal): Promise<Run> {
  const key = canRun ? JSON.stringify(requestFor(scenario, base)) : keyOf(scenario);
  let run = kept.get(key);
  if (!run) {
    const text = canRun ? await ask('trace', key, signal) : await recording(key);
    if (!text) throw new Error('this saved page has no recording of that run');
    run = new Run(parseReel(text));
  }
  kept.delete(key);
  kept.set(key, run);
  for (const old of [...kept.keys()].slice(0, -mostKept)) kept.delete(old);
  return run;
}

/** The disk has changed, and with it what any request gives. */
export const forgetRuns = (): void => kept.clear();
