// The same script on both hosts.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Host } from '../../model/reel.ts';
import type { Scenario } from '../../model/scenario.ts';
import { hostNames } from '../../model/words.ts';
import { runOf } from '../../state/runs.ts';
import { scenarioOn } from '../header.tsx';
import { type Side, SideBySide } from './side-by-side.tsx';

async function sideOn(host: Host): Promise<Side> {
  const scenario = scenarioOn(host) as Scenario;
  const base = await runOf({ ...scenario, whatIfs: [] });
  return { name: hostNames[host], scenario, run: await runOf(scenario, base) };
}

export function Hosts(): JSX.Element {
  const [sides, setSides] = useState<[Side, Side] | string>('Running it on both…');
  useEffect(() => {
    Promise.all([sideOn('browser'), sideOn('node')]).then(setSides, ({ message }) =>
      setSides(`There is no run: ${message}.`),
    );
  }, []);
  return typeof sides === 'string' ? <p class="parting">{sides}</p> : <SideBySide sides={sides} />;
}
