// Times commands as whole processes.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export interface Result {
  milliseconds: number;
  /** From a command that times its own work, and writes the figure to standard error. */
  ownMilliseconds: number;
  megabytes: number;
}

export const scratch = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'glassloop-bench-'));
process.on('exit', scratch.remove);

// The peers would otherwise look for updates, send reports and keep caches in the user's home.
const env = {
  ...process.env,
  DENO_NO_UPDATE_CHECK: '1',
  DENO_DIR: path.join(scratch.path, 'deno'),
  DO_NOT_TRACK: '1',
  BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0',
  NO_COLOR: '1',
};

type Run = Result & { output: string };

function once(command: string[]): Run {
  const usage = path.join(scratch.path, 'usage');
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(
    'time',
    ['-o', usage, '-f', '%M', ...command],
    { encoding: 'utf8', env, maxBuffer: 2 ** 28 },
  );
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${error ?? stderr}`);
  return {
    milliseconds,
    ownMilliseconds: Number(stderr),
    megabytes: Number(fs.readFileSync(usage, 'utf8')) / 1024,
    output: stdout,
  };
}

export const median = (values: number[]): number => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2;
};

/** A command that has taken this many milliseconds in all sits out the remaining rounds. */
const patience = 2500;

/** Runs the commands in turn, checks that they all print the same, and gives each one's medians. */
export function measure(rounds: number, ...commands: string[][]): Result[] {
  const runs = commands.map((): Run[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) {
      const spent = runs[index].reduce((sum, run) => sum + run.milliseconds, 0);
      if (spent < patience) runs[index].push(once(command));
    }
  }
  const odd = runs.findIndex((own) => own.some(({ output }) => output !== runs[0][0].output));
  if (odd >= 0) {
    throw new Error(`${commands[odd].join(' ')} did not print what ${commands[0].join(' ')} did`);
  }
  return runs.map((own) => ({
    milliseconds: median(own.map((run) => run.milliseconds)),
    ownMilliseconds: median(own.map((run) => run.ownMilliseconds)),
    megabytes: median(own.map((run) => run.megabytes)),
  }));
}

export const inFolder = (...parts: string[]): string => path.join(import.meta.dirname, ...parts);
export const ms = (result: Result): string => result.milliseconds.toFixed(1);
export const mb = (result: Result): string => result.megabytes.toFixed(0);

export function row(name: string, ...cells: string[]): void {
  console.log(name.padEnd(30) + cells.map((cell) => cell.padStart(14)).join(''));
}
