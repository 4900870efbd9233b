// Times each workload on Glassloop and on Node, as whole processes, taking turns.
//
//     node bench/run.mts GLASSLOOP [NAME...]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const rounds = 9;
const folder = path.join(import.meta.dirname, 'workloads');
const [glassloop, ...names] = process.argv.slice(2);
const programs = [[glassloop, 'run'], [process.execPath]];

function time(
  [program, ...options]: string[],
  file: string,
): { milliseconds: number; output: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, [...options, file], { encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} failed on ${file}:\n${stderr}`);
  return { milliseconds: performance.now() - start, output: stdout };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function measure(file: string): number[] {
  const runs = Array.from({ length: rounds }, () => programs.map((program) => time(program, file)));
  if (new Set(runs.flat().map(({ output }) => output)).size > 1) {
    throw new Error(`the runs of ${file} did not all print the same`);
  }
  return programs.map((_, index) => median(runs.map((round) => round[index].milliseconds)));
}

const files = fs
  .readdirSync(folder)
  .filter((file) => names.length === 0 || names.some((name) => file.includes(name)));
if (files.length === 0) throw new Error(`no workload in ${folder} matches ${names.join(', ')}`);

const row = (name: string, ...cells: string[]): void =>
  console.log(name.padEnd(22) + cells.map((cell) => cell.padStart(14)).join(''));

console.log(
  `${os.availableParallelism()} cores of ${os.cpus()[0].model}; median ms of ${rounds} runs\n`,
);
row('', 'Glassloop', `Node ${process.versions.node}`, 'times faster');
for (const file of files) {
  const [ours, node] = measure(path.join(folder, file));
  row(path.parse(file).name, ours.toFixed(1), node.toFixed(1), (node / ours).toFixed(2));
}
