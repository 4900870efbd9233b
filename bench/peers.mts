// Times the same files on Glassloop, Node, Bun and Deno, and says which targets are met.
import { inFolder, mb, measure, ms, type Result, row } from './measure.mts';

const loopBound = [
  'immediates-chain',
  'immediates-at-once',
  'timers-at-once',
  'timers-set-again',
  'ticks-chain',
  'port-messages',
  'worker-round-trips',
];
const engineBound = ['microtasks-chain', 'awaits'];
const startUp = 'start-up';
export const peerWorkloads: string[] = [...loopBound, ...engineBound, startUp];

interface Row {
  name: string;
  ours: Result;
  node: Result;
  bun: Result;
  deno: Result;
}

type Figure = (row: Row) => number;

const overNode: Figure = ({ ours, node }) => node.milliseconds / ours.milliseconds;
const overDeno: Figure = ({ ours, deno }) => deno.milliseconds / ours.milliseconds;
const overBest: Figure = ({ ours, node, bun, deno }) =>
  Math.min(node.milliseconds, bun.milliseconds, deno.milliseconds) / ours.milliseconds;
const memoryOfNode: Figure = ({ ours, node }) => node.megabytes / ours.megabytes;

function time(glassloop: string, name: string): Row {
  const file = inFolder('workloads', `${name}.cjs`);
  const [ours, node, bun, deno] = measure(
    name === startUp ? 41 : 9,
    [glassloop, 'run', file],
    [process.execPath, file],
    [inFolder('node_modules/@oven/bun-linux-x64/bin/bun'), '--no-install', file],
    [inFolder('node_modules/@deno/linux-x64-glibc/deno'), 'run', '-A', '--no-config', file],
  );
  return { name, ours, node, bun, deno };
}

function verdict(target: string, figure: number, least: number, which = ''): void {
  console.log(`${figure >= least ? 'met   ' : 'MISSED'}  ${target}: ${figure.toFixed(2)}${which}`);
}

function judge(rows: Row[]): void {
  const among = (names: string[]): Row[] => rows.filter(({ name }) => names.includes(name));
  const each = (target: string, names: string[], figure: Figure, least: number): void => {
    const [worst] = among(names).toSorted((a, b) => figure(a) - figure(b));
    verdict(target, figure(worst), least, names.length > 1 ? ` at worst, on ${worst.name}` : '');
  };
  const product = among(loopBound).reduce((all, one) => all * overBest(one), 1);
  verdict(
    'loop-bound rows, a geometric mean of 2 times the best peer',
    product ** (1 / loopBound.length),
    2,
  );
  each('loop-bound rows, each 1.5 times Node', loopBound, overNode, 1.5);
  each('engine-bound rows, each within 5% of Node', engineBound, overNode, 1 / 1.05);
  each('start-up, as fast as Deno', [startUp], overDeno, 1);
  each("peak memory, Node's at least as high on each row", peerWorkloads, memoryOfNode, 1);
}

export function timePeers(glassloop: string, wanted: (name: string) => boolean): void {
  const names = peerWorkloads.filter(wanted);
  if (names.length === 0) return;
  const runtimes = ['Glassloop', 'Node', 'Bun', 'Deno'];
  const results = ({ ours, node, bun, deno }: Row): Result[] => [ours, node, bun, deno];

  console.log();
  row('peers', ...runtimes.map((name) => `${name} ms`), 'times Node', 'times best');
  const rows = names.map((name) => {
    const one = time(glassloop, name);
    row(name, ...results(one).map(ms), overNode(one).toFixed(2), overBest(one).toFixed(2));
    return one;
  });
  console.log();
  row('peak memory', ...runtimes.map((name) => `${name} MB`));
  for (const one of rows) row(one.name, ...results(one).map(mb));
  if (names.length < peerWorkloads.length) return;
  console.log();
  judge(rows);
}
