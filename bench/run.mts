// Times the workloads on Glassloop and its peers, and then the cost of tracing.
//
//     node bench/run.mts GLASSLOOP [NAME...]
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { timeExplore } from './explore.mts';
import { inFolder, mb, measure, ms, type Result, row, scratch } from './measure.mts';
import { peerWorkloads, timePeers } from './peers.mts';
import { timeRealClock } from './real-time.mts';
import { timeViewer } from './viewer.mts';
import { timeVirtualClock } from './virtual-time.mts';

const [glassloop, ...names] = process.argv.slice(2);
const wanted = (name: string): boolean =>
  names.length === 0 || names.some((part) => name.includes(part));
const workloads = fs
  .readdirSync(inFolder('workloads'))
  .map((file) => ({ name: path.parse(file).name, file: inFolder('workloads', file) }));
const isShared = ({ name }: { name: string }): boolean => peerWorkloads.includes(name);
const output = path.join(scratch.path, 'trace.json');

const ratio = (a: Result, b: Result): string => (a.milliseconds / b.milliseconds).toFixed(2);

function table<Item extends { name: string }>(
  headings: string[],
  items: Item[],
  cells: (item: Item) => string[],
): void {
  const chosen = items.filter(({ name }) => wanted(`${headings[0]} ${name}`));
  if (chosen.length === 0) return;
  console.log();
  row(headings[0], ...headings.slice(1));
  for (const item of chosen) row(item.name, ...cells(item));
}

console.log(
  `${os.availableParallelism()} cores of ${os.cpus()[0].model}; Node ${process.versions.node}; medians of whole processes`,
);

timePeers(glassloop, (name) => wanted(`peers ${name}`));

table(
  ['run', 'Glassloop ms', 'Node ms', 'times faster', 'Glassloop MB', 'Node MB'],
  workloads.filter((workload) => !isShared(workload)),
  ({ file }) => {
    const [ours, node] = measure(5, [glassloop, 'run', file], [process.execPath, file]);
    return [ms(ours), ms(node), ratio(node, ours), mb(ours), mb(node)];
  },
);

const features: Record<string, { size: number }> = createRequire(import.meta.url)('./features.cjs');

// Each is timed from inside, so that a quick start does not hide slow work.
table(
  ['feature', 'small size', ...['1', '10', '100'].flatMap((by) => [`${by}x ms`, 'times faster'])],
  Object.entries(features).map(([name, { size }]) => ({ name, size })),
  ({ name, size }) => [
    `${size}`,
    ...[1, 10, 100].flatMap((by) => {
      const words = [inFolder('features.cjs'), name, `${size * by}`];
      const [ours, node] = measure(
        3,
        [glassloop, 'run', ...words],
        [process.execPath, ...words],
      ).map((result) => result.ownMilliseconds);
      return [ours.toFixed(1), (node / ours).toFixed(2)];
    }),
  ],
);

// Node has no DOM to set beside these.
const pages = fs
  .readdirSync(inFolder('pages'))
  .map((file) => ({ name: path.parse(file).name, file }));

table(['page', 'Glassloop ms', 'Glassloop MB'], pages, ({ file }) => {
  const [ours] = measure(9, [glassloop, 'run', '--host', 'browser', inFolder('pages', file)]);
  return [ms(ours), mb(ours)];
});

table(
  ['trace', 'plain ms', 'traced ms', 'times slower'],
  workloads.filter(isShared),
  ({ file }) => {
    const [plain, traced] = measure(
      3,
      [glassloop, 'run', file],
      [glassloop, 'run', '--trace', output, file],
    );
    return [ms(plain), ms(traced), ratio(traced, plain)];
  },
);

const unfolded = (steps: number): string[] => [
  '--repeats',
  `${steps}`,
  '--timeout',
  '60s',
  inFolder('traced/many-steps.cjs'),
  `${steps}`,
];
const explained = [
  { name: '20 lines', words: [inFolder('traced/twenty-lines.cjs')] },
  { name: '100,000 steps', words: unfolded(100_000) },
  { name: '1,000,000 steps', words: unfolded(1_000_000) },
];

table(['explain', 'steps', 'text ms', 'JSON ms', 'JSON MB'], explained, ({ words }) => {
  const command = (format: string): string[] => [
    glassloop,
    'explain',
    '--format',
    format,
    '-o',
    output,
    ...words,
  ];
  const [text, json] = measure(3, command('text'), command('json'));
  const saved = fs.readFileSync(output);
  let steps = -1;
  for (let at = saved.indexOf('\n"steps":'); at > 0; at = saved.indexOf('\n{', at + 1)) steps++;
  return [`${steps}`, ms(text), ms(json), mb(json)];
});

if (wanted('virtual time')) timeVirtualClock(glassloop);
if (wanted('real time')) timeRealClock(glassloop);
if (wanted('explore')) timeExplore(glassloop);
if (wanted('viewer')) await timeViewer(glassloop, unfolded(100_000));
