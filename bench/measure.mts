// Times commands as whole processes.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export interface Result {
  milliseconds: number;
  megabytes: number;
}

export const scratch = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'glassloop-bench-'));
process.on('exit', scratch.remove);

function once(command: string[]): Result & { output: string } {
  const usage = path.join(scratch.path, 'usage');
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(
    'time',
    ['-o', usage, '-f', '%M', ...command],
    { encoding: 'utf8' },
  );
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${error ?? stderr}`);
  return { milliseconds, megabytes: Number(fs.readFileSync(usage, 'utf8')) / 1024, output: stdout };
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the commands in turn, checks that they all print the same, and gives each one's medians. */
export function measure(rounds: number, ...commands: string[][]): Result[] {
  const runs = Array.from({ length: rounds }, () => commands.map(once));
  if (new Set(runs.flat().map(({ output }) => output)).size > 1) {
    throw new Error(`the runs of ${commands[0].join(' ')} did not all print the same`);
  }
  return commands.map((_, index) => ({
    milliseconds: median(runs.map((round) => round[index].milliseconds)),
    megabytes: median(runs.map((round) => round[index].megabytes)),
  }));
}

export function row(name: string, ...cells: string[]): void {
  console.log(name.padEnd(30) + cells.map((cell) => cell.padStart(14)).join(''));
}
