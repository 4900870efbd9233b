// Times the C++ loop alone beside libuv, Asio and libev. bench/library has the workloads.
//
//     node bench/library.mts LIBRARY_BENCH [GOOGLE_BENCHMARK_FLAG...]
import { execFileSync } from 'node:child_process';
import { median, row } from './measure.mts';

interface Run {
  name: string;
  family_index: number;
  run_type: 'iteration' | 'aggregate';
  real_time: number;
  cpu_time: number;
  operations: number;
  error_message?: string;
}

const peers = ['libuv', 'Asio', 'libev'];
const [program, ...flags] = process.argv.slice(2);
const report = execFileSync(
  program,
  [
    '--benchmark_format=json',
    '--benchmark_repetitions=7',
    '--benchmark_min_time=0.03s',
    '--benchmark_enable_random_interleaving',
    ...flags,
  ],
  { encoding: 'utf8' },
);
const runs = (JSON.parse(report).benchmarks as Run[])
  .filter((run) => run.run_type === 'iteration')
  .sort((a, b) => a.family_index - b.family_index);

function nanoseconds(run: Run): number {
  if (run.error_message) throw new Error(`${run.name}: ${run.error_message}`);
  return (run.name.endsWith('/real_time') ? run.real_time : run.cpu_time) / run.operations;
}

console.log();
row('library, ns each', 'Glassloop', ...peers, ...peers.map((peer) => `times ${peer}`));
for (const [workload, its] of Map.groupBy(runs, (run) => run.name.split('/')[0])) {
  const [ours, ...theirs] = ['Glassloop', ...peers].map((loop) =>
    median(its.filter((run) => run.name.split('/')[1] === loop).map(nanoseconds)),
  );
  row(
    workload,
    ...[ours, ...theirs].map((time) => time.toFixed(1)),
    ...theirs.map((time) => (time / ours).toFixed(2)),
  );
}
