// How late timers are on the real clock, and how much CPU a waiting loop uses, beside Node.
import { execFileSync } from 'node:child_process';
import { inFolder, row } from './measure.mts';

export function timeRealClock(glassloop: string): void {
  const onBoth = <Printed,>(script: string, ...words: string[]): Printed[] =>
    [[glassloop, 'run'], [process.execPath]].map(([program, ...command]) =>
      JSON.parse(
        execFileSync(program, [...command, inFolder('clocks', script), ...words], {
          encoding: 'utf8',
        }),
      ),
    );
  const report = (name: string, milliseconds: number[]): void =>
    row(name, ...milliseconds.map((time) => time.toFixed(3)));

  console.log();
  row('real time', 'Glassloop ms', 'Node ms');
  const rounds = Array.from({ length: 4 }, () => onBoth<number[]>('lateness.cjs'));
  const sorted = [0, 1].map((side) => rounds.flatMap((round) => round[side]).sort((a, b) => a - b));
  for (const percentile of [50, 99]) {
    report(
      `lateness, ${percentile}th percentile`,
      sorted.map((late) => late[Math.floor((late.length * percentile) / 100)]),
    );
  }
  for (const wait of ['timer', 'socket', 'worker']) {
    report(`CPU in 1 s idle, ${wait}`, onBoth<number>('idle.cjs', wait));
  }
}
