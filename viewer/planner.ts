// Works out which runs an export must hold. src/cli/view/export.cpp runs this, with no browser.
import { parseReel } from './model/reel.ts';
import { Run } from './model/run.ts';
import {
  addressOf,
  plainScenario,
  requestFor,
  type Scenario,
  scenarioAt,
} from './model/scenario.ts';
import { projectsOf, type Start } from './model/start.ts';
import { chainFor, Targets, withWhatIf } from './model/targets.ts';
import { type WhatIf, whatIfKinds } from './model/what-ifs.ts';

const mostOffers = 8;
/** Past this a run is too large to hold many times over. */
const mostSteps = 5000;

/** Every mix of the switches at their usual places, and each alone at its first few others. */
function variants(scenario: Scenario, base: Run): Scenario[] {
  const pinned = { ...scenario, host: base.host };
  const targets = new Targets(pinned, base);
  const usual = whatIfKinds.flatMap((kind) => targets.usual(kind) ?? []);
  const alone = (whatIf: WhatIf): Scenario => withWhatIf(pinned, whatIf);
  if (base.count > mostSteps) return usual.map(alone);
  const mixes: Scenario[] = [pinned];
  for (const whatIf of usual) mixes.push(...mixes.map((one) => withWhatIf(one, whatIf)));
  const offers = base.notable.flatMap((index) => {
    const step = base.step(index);
    return targets
      .offers(step)
      .filter(({ kind }) => kind === 'block' || (step.job && kind === chainFor(step.job)));
  });
  const others = new Map(offers.map(alone).map((one) => [addressOf(one), one]));
  return [...mixes.slice(1), ...[...others.values()].slice(0, mostOffers)];
}

/** Prints the key and the request of each missing run that it can tell of yet. */
export function plan(startText: string, recordings: [key: string, reel: string][]): void {
  const start: Start = JSON.parse(startText);
  const projects = projectsOf(start);
  const reels = new Map(recordings);
  const asked = new Set(reels.keys());
  const ask = (scenario: Scenario, base?: Run): Run | undefined => {
    const key = addressOf(scenario);
    if (!asked.has(key)) console.log(`${key}\n${JSON.stringify(requestFor(scenario, base))}`);
    asked.add(key);
    const reel = reels.get(key);
    return reel && !reel.startsWith('{"refusal"') ? new Run(parseReel(reel)) : undefined;
  };

  for (const project of projects) {
    ask(plainScenario(project));
    for (const host of ['browser', 'node'] as const) {
      const scenario = { ...plainScenario(project), host };
      const base = ask(scenario);
      for (const variant of base ? variants(scenario, base) : []) ask(variant, base);
    }
  }
  if (start.address === undefined) return;
  const shown = scenarioAt(start.address, projects);
  const base = ask({ ...shown, whatIfs: [] });
  if (base) ask(shown, base);
}
