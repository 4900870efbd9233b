// The rate of a search beside that of rerunning a script with Node, and its memory.
import path from 'node:path';
import { inFolder, measure, row, scratch } from './measure.mts';

const small = inFolder('explored/timers.cjs');
const subjects = [
  { name: 'small script', runs: 5000, file: small },
  { name: 'mkdirp driver', runs: 2000, file: inFolder('explored/driver.cjs') },
];

export function timeExplore(glassloop: string): void {
  const search = (jobs: number, runs: number, file: string): string[] => [
    glassloop,
    'explore',
    ...['-o', path.join(scratch.path, 'found'), '--jobs', `${jobs}`, '--runs', `${runs}`],
    file,
  ];

  console.log();
  row('explore', 'Node runs/s', '1 job runs/s', 'times Node', '2 jobs runs/s', 'times 1 job');
  for (const { name, runs, file } of subjects) {
    const [node] = measure(15, [process.execPath, file]);
    const [one, two] = measure(3, search(1, runs, file), search(2, runs, file));
    const rates = [1 / node.milliseconds, runs / one.milliseconds, runs / two.milliseconds];
    const [ofNode, ofOne, ofTwo] = rates.map((rate) => (rate * 1000).toFixed(0));
    row(
      name,
      ofNode,
      ofOne,
      (rates[1] / rates[0]).toFixed(1),
      ofTwo,
      (rates[2] / rates[1]).toFixed(2),
    );
  }

  // `time` gives the peak of the largest process, children included.
  console.log();
  row('explore memory', '10,000 runs', '100,000 runs');
  const peaks = measure(1, search(2, 10_000, small), search(2, 100_000, small));
  row('small script, MB', ...peaks.map(({ megabytes }) => megabytes.toFixed(0)));
}
