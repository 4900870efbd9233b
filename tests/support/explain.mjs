import assert from 'node:assert/strict';
import { glassloop } from './glassloop.mjs';

/** The result of `explain --format json`. */
export async function explain(words, options) {
  const { stdout, stderr, status } = await glassloop(
    ['explain', '--format', 'json', ...words],
    options,
  );
  assert.deepEqual([stderr, status], ['', 0]);
  const trace = JSON.parse(stdout);
  const jobs = new Map(trace.jobs.map((job) => [job.id, job]));
  return Object.assign(trace, { job: (id) => jobs.get(id) });
}

export const explainCode = (code, ...options) => explain([...options, '-e', code]);

// Node's close callbacks run newest first, its ports in the order they were made, and the
// scheduler's tasks by priority. Every other queue is first in, first out.
const ordersItself = ['close', 'port messages', 'scheduler', 'continuations'];

/** Each job starts from the queue that the trace showed it in, and from the front of it. */
export function assertQueueOrder(trace) {
  for (const lane of [trace, ...trace.workers]) {
    const events = trace.events.filter(({ agent }) => agent === lane.agent);
    assertLaneOrder(events, new Map(lane.jobs.map((job) => [job.id, job])));
  }
}

function assertLaneOrder(events, jobs) {
  const queues = new Map();
  for (const { type, job, queue = jobs.get(job)?.queue } of events) {
    if (type === 'queued') queues.getOrInsert(queue, new Set()).add(job);
    if (type === 'cancelled') queues.get(queue)?.delete(job);
    if (type !== 'started' || (!queue && /^script$|[eE]xit event$/.test(jobs.get(job).kind)))
      continue;
    const [front] = queues.get(queue) ?? [];
    if (!ordersItself.includes(queue))
      assert.equal(job, front, `job ${job} is not at the front of ${queue}`);
    assert.ok(queues.get(queue).delete(job), `job ${job} started without being queued`);
  }
}
