// https://wicg.github.io/scheduling-apis/#sec-controlling-tasks
import type { Exports } from '../library/index.ts';
import { native } from '../native.ts';
import { AbortController, AbortSignal, follow } from '../web/abort.ts';
import { DOMException } from '../web/dom-exception.ts';
import { Event } from '../web/event.ts';
import { defineEventHandler, fire, listenersChanged, tableOf } from '../web/event-target.ts';
import { Followers } from '../web/followers.ts';
import { dictionary, internal, isObject, shapeInterfaces } from '../web/interfaces.ts';
import { Priority, priorities, TaskType } from './tasks.ts';

/** Where a task gets its priority. The tasks of a group other than 0 change priority together. */
export interface PrioritySource {
  priority: number;
  readonly group: number;
}

export function parsePriority(value: unknown): number {
  const priority = priorities.indexOf(`${value}`);
  if (priority < 0)
    throw new TypeError(
      `The provided value '${value}' is not a valid enum value of type TaskPriority.`,
    );
  return priority;
}

export class TaskPriorityChangeEvent extends Event {
  readonly #previous: number;

  constructor(type: unknown, init: Exports) {
    super(type, init);
    this.#previous = parsePriority(init?.previousPriority);
  }

  get previousPriority(): string {
    return priorities[this.#previous];
  }
}

export let prioritySourceOf: (signal: unknown) => PrioritySource | undefined;
let changePriority: (signal: TaskSignal, priority: number) => void;
let lastGroup = 0;

export class TaskSignal extends AbortSignal {
  readonly #source: PrioritySource;
  readonly #followers = new Followers<TaskSignal>();
  #leader: TaskSignal = this;
  #changing = false;

  static {
    prioritySourceOf = (signal) =>
      isObject(signal) && #source in signal ? signal.#source : undefined;
    changePriority = (signal, priority) => signal.#change(priority);
  }

  constructor(key: unknown = undefined, priority: number = Priority.userVisible) {
    super(key);
    this.#source = { priority, group: ++lastGroup };
  }

  static override any(signals: unknown, options: unknown = undefined): TaskSignal {
    const { priority = 'user-visible' } = dictionary(options);
    const source = prioritySourceOf(priority);
    const signal = new TaskSignal(internal, source?.priority ?? parsePriority(priority));
    if (source) {
      signal.#leader = (priority as TaskSignal).#leader;
      signal.#leader.#followers.add(signal);
    }
    return follow(signal, signals);
  }

  get priority(): string {
    return priorities[this.#source.priority];
  }

  override [listenersChanged](): void {
    super[listenersChanged]();
    this.#leader.#followers.retain(this, tableOf(this).has('prioritychange'));
  }

  #change(priority: number): void {
    if (this.#changing) {
      throw new DOMException(
        'Cannot change priority when a prioritychange event is in progress.',
        'NotAllowedError',
      );
    }
    if (priority === this.#source.priority) return;
    const previousPriority = this.priority;
    this.#changing = true;
    this.#source.priority = priority;
    native.setPriority(TaskType.scheduler, priority, this.#source.group);
    native.setPriority(TaskType.continuation, priority, this.#source.group);
    fire(this, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
    for (const follower of this.#followers.living()) follower.#change(priority);
    this.#changing = false;
  }
}

export class TaskController extends AbortController {
  constructor(options: unknown = undefined) {
    const { priority = 'user-visible' } = dictionary(options);
    super(internal, new TaskSignal(internal, parsePriority(priority)));
  }

  setPriority(priority: unknown): void {
    changePriority(this.signal as TaskSignal, parsePriority(priority));
  }
}

defineEventHandler(TaskSignal.prototype, 'prioritychange');
shapeInterfaces(TaskSignal, TaskController, TaskPriorityChangeEvent);
