// Times 200,000 awaited sleeps under `run --simulate`, and on Node under fake-timers' runAllAsync.
// A simulated script has no real clock, so on both sides the work alone is the whole process less
// the same command with no sleeps.
import { inFolder, measure, row } from './measure.mts';

const script = inFolder('clocks/sleeps.cjs');

export function timeVirtualClock(glassloop: string): void {
  console.log();
  row('virtual time', 'Glassloop ms', 'fake ms', 'times faster');
  for (const longest of [100, 60_000]) {
    const time = (each: number): number[] =>
      measure(
        5,
        [glassloop, 'run', '--simulate', script, `${each}`, `${longest}`],
        [process.execPath, script, `${each}`, `${longest}`, 'fake'],
      ).map((result) => result.milliseconds);
    const report = (part: string, [ours, fake]: number[]): void =>
      row(
        `up to ${longest.toLocaleString('en')} ms, ${part}`,
        ours.toFixed(1),
        fake.toFixed(1),
        (fake / ours).toFixed(2),
      );
    const [whole, startUp] = [time(200), time(0)];
    report('process', whole);
    report('work', [whole[0] - startUp[0], whole[1] - startUp[1]]);
  }
}
