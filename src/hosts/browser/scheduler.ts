// https://wicg.github.io/scheduling-apis/#sec-scheduling-tasks
import { type Callback, getContext, native, setContext } from '../native.ts';
import { type AbortSignal, isAbortSignal } from '../web/abort.ts';
import { whenAborted } from '../web/event-target.ts';
import {
  dictionary,
  internal,
  refuseConstruction,
  shapeInterfaces,
  wrongType,
} from '../web/interfaces.ts';
import { cancel, once } from '../web/jobs.ts';
import { type PrioritySource, parsePriority, prioritySourceOf } from './task-signal.ts';
import { enforceRange, Priority, requireFunction, TaskType } from './tasks.ts';

/** The async context in this host: what `yield()` inherits from the task that it was called in. */
interface Scheduling {
  source: PrioritySource;
  signal: AbortSignal | undefined;
}

const fixed = (priority: number): PrioritySource => ({ priority, group: 0 });
const usual: Scheduling = { source: fixed(Priority.userVisible), signal: undefined };
export const idleScheduling: Scheduling = { source: fixed(Priority.background), signal: undefined };

function schedule(
  type: number,
  scheduling: Scheduling,
  delay: number,
  callback?: Callback,
): Promise<unknown> {
  const { source, signal } = scheduling;
  const { promise, resolve, reject } = Promise.withResolvers();
  if (signal?.aborted) return Promise.reject(signal.reason);

  let started = false;
  const slot = once(native.queueTask(type, source.priority, source.group, delay), () => {
    started = true;
    let settle = (): void => resolve(undefined);
    setContext(scheduling);
    // The promise settles only after the callback's microtasks have run.
    native.invoke(() => {
      try {
        const result = callback?.();
        settle = () => resolve(result);
      } catch (error) {
        settle = () => reject(error);
      }
    });
    untie?.();
    settle();
  });
  const untie = signal?.[whenAborted](() => {
    if (!started) cancel(slot);
    reject(signal.reason);
  });
  return promise;
}

export class Scheduler {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  postTask(callback: Callback, options: unknown = undefined): Promise<unknown> {
    try {
      requireFunction(callback, 'postTask', 'Scheduler');
      const { delay = 0, priority, signal } = dictionary(options);
      if (signal !== undefined && !isAbortSignal(signal))
        throw wrongType('signal', 'AbortSignal', signal);
      const source =
        priority === undefined
          ? (prioritySourceOf(signal) ?? usual.source)
          : fixed(parsePriority(priority));
      return schedule(
        TaskType.scheduler,
        { source, signal },
        enforceRange(delay, 'delay'),
        callback,
      );
    } catch (error) {
      return Promise.reject(error);
    }
  }

  yield(): Promise<unknown> {
    return schedule(TaskType.continuation, (getContext() as Scheduling | undefined) ?? usual, 0);
  }
}

export const scheduler: Scheduler = new Scheduler(internal);

shapeInterfaces(Scheduler);
