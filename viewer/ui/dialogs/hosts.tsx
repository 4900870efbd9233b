// The same script on both hosts.
import type { JSX } from 'preact';
import type { Host } from '../../model/reel.ts';
import type { Scenario } from '../../model/scenario.ts';
import { hostNames } from '../../model/words.ts';
import { runOf } from '../../state/runs.ts';
import { scenarioOn } from '../header.tsx';
import { useAnswer } from './answer.ts';
import { Comparison, type Side } from './side-by-side.tsx';

async function sideOn(host: Host): Promise<Side> {
  const scenario = scenarioOn(host) as Scenario;
  const base = await runOf({ ...scenario, whatIfs: [] });
  return { name: hostNames[host], scenario, run: await runOf(scenario, base) };
}

export function Hosts(): JSX.Element {
  return (
    <Comparison sides={useAnswer(() => Promise.all([sideOn('browser'), sideOn('node')]), [])} />
  );
}
