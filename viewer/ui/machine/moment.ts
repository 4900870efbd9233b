// One loop at the machine's present, as its panels need it.
import { isMicro, type Job, type Lane, type Place } from '../../model/lane.ts';
import type { Run } from '../../model/run.ts';

export interface Queue {
  jobs: Job[];
  /** How many more there are than are named. */
  more: number;
}

export interface Moment {
  lane: Lane;
  /** The lane's own step, or -1 before it has begun. */
  own: number;
  /** Outermost first. */
  running: Job[];
  frames: Place[];
  /** Counting down, or waiting for something else. */
  outside: Queue;
  queues: Map<string, Queue>;
  phase: string;
}

export const noQueue: Queue = { jobs: [], more: 0 };

export function momentOf(run: Run, lane: Lane, index: number, now: number): Moment {
  const own = lane.stepAt(index);
  if (own < 0)
    return { lane, own, running: [], frames: [], outside: noQueue, queues: new Map(), phase: '' };
  const state = lane.state(own);
  const queue = (name: string, ids: number[]): Queue => ({
    jobs: lane.known(ids),
    more: state.more?.[name] ?? 0,
  });
  const queues = new Map(
    Object.entries(state.queues).map(([name, ids]) => [name, queue(name, ids)]),
  );
  // The scheduler's queues are by priority, which a trace shows only by the order of running.
  for (const name of ['scheduler', 'continuations'])
    queues.get(name)?.jobs.sort((a, b) => (a.firstStep ?? run.count) - (b.firstStep ?? run.count));

  // Between its steps a lane may have finished what its last step shows it doing.
  const isPast = lane.inRun[own] < index || now > run.times[index];
  const all = lane.known(state.running);
  const running = all.filter(({ finished = Infinity }) => !isPast || finished > now);
  const frames = running.length === all.length ? lane.frames(own) : [];
  const repeated = isPast ? undefined : run.repeatedJob(run.step(index));
  if (repeated && isMicro(repeated) && !running.includes(repeated)) running.push(repeated);

  // A click is nowhere until it happens. A loop that is stuck has not looked, but it is queued by then.
  const counting = lane.known(state.counting);
  const clicks = counting.filter(({ kind, due = 0 }) => kind === 'click' && due <= now);
  if (clicks.length > 0) {
    const { jobs, more } = queues.get('user interaction') ?? noQueue;
    queues.set('user interaction', { jobs: [...jobs, ...clicks], more });
  }
  const outside = {
    jobs: [...counting.filter(({ kind }) => kind !== 'click'), ...lane.known(state.waiting)],
    more: (state.more?.counting ?? 0) + (state.more?.waiting ?? 0),
  };
  return { lane, own, running, frames, outside, queues, phase: state.phase };
}

export const isInMicro = ({ running }: Moment): boolean => running.some(isMicro);

/** A task lasts through its microtasks, but has left the stack before they run. */
export const onStack = ({ running }: Moment): Job[] =>
  running.slice(Math.max(running.findLastIndex(isMicro), 0));
