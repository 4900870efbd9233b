import { Heap } from './heap.ts';
import type { LaneReel, LoopState } from './reel.ts';
import { lastPassing } from './search.ts';

export interface Place {
  /** Empty for a package or the host, which `function` then names. */
  file: string;
  line: number;
  column: number;
  function: string;
}

export interface Job {
  lane: Lane;
  id: number;
  /** The kind of work, which gives it its colour. */
  kind: string;
  noun: string;
  label: string;
  /** What a microtask is for, or else the loop's own name for its kind. */
  role: string;
  place?: Place;
  /** The first of the user's functions that it called. */
  callee?: Place;
  cause?: Job;
  /** Folded jobs lie between it and its cause. */
  indirect: boolean;
  clamped: boolean;
  created: number;
  due?: number;
  started?: number;
  finished?: number;
  cancelled?: number;
  /** The run's first step in it, if it has one. */
  firstStep?: number;
  /** When a task's own code was over, if microtasks then ran inside it. */
  left?: number;
}

/** When its own code stopped running, if it ever did. */
export const endOf = ({ left = Infinity, finished = Infinity }: Job): number =>
  Math.min(left, finished);

export const isMicro = (job: Job): boolean => job.kind === 'microtask' || job.kind === 'tick';
export const isRendering = (job: Job): boolean => job.role === 'frame';

const moment = (time: number): number | undefined => (time < 0 ? undefined : time);

/** One agent's part of a run: the main thread, or a worker. */
export class Lane {
  readonly reel: LaneReel;
  readonly jobs = new Map<number, Job>();
  /** For each of its own steps, that step's number in the run. */
  readonly inRun: Int32Array;
  readonly name: string;
  readonly #texts: string[];
  readonly #places: (Place | undefined)[];
  #heap: Heap | undefined;

  constructor(reel: LaneReel, texts: string[]) {
    const { files, places, jobs } = reel;
    this.reel = reel;
    this.#texts = texts;
    this.name = reel.agent === 0 ? 'Main thread' : `Worker ${reel.agent}`;
    this.inRun = new Int32Array(reel.steps.time.length);
    this.#places = places.line.map((line, id) =>
      id === 0
        ? undefined
        : {
            file: texts[files.name[places.file[id]]],
            line,
            column: Math.max(places.column[id], 1),
            function: texts[places.function[id]],
          },
    );
    jobs.id.forEach((id, row) => {
      this.jobs.set(id, {
        lane: this,
        id,
        kind: texts[jobs.kind[row]],
        noun: texts[jobs.noun[row]],
        label: texts[jobs.label[row]],
        role: texts[jobs.role[row]],
        place: this.place(jobs.place[row]),
        callee: this.place(jobs.callee[row]),
        cause: undefined,
        indirect: jobs.indirect[row] === 1,
        clamped: jobs.clamped[row] === 1,
        created: jobs.created[row],
        due: moment(jobs.due[row]),
        started: moment(jobs.started[row]),
        finished: moment(jobs.finished[row]),
        cancelled: moment(jobs.cancelled[row]),
        firstStep: undefined,
        left: undefined,
      });
    });
  }

  /** Only a place in the user's own files. */
  place(id: number): Place | undefined {
    return this.#places[id]?.line ? this.#places[id] : undefined;
  }

  /** Its last step at or before that step of the run, or -1. */
  stepAt(index: number): number {
    return lastPassing(this.inRun.length, (own) => this.inRun[own] <= index);
  }

  state(own: number): LoopState {
    return JSON.parse(this.#texts[this.reel.steps.state[own]]);
  }

  /** Innermost first. */
  frames(own: number): Place[] {
    const { steps, stacks } = this.reel;
    if (!/^(call|statement|effect)$/.test(this.#texts[steps.type[own]])) return [];
    const ids = [steps.place[own]];
    for (let id = steps.callers[own]; id !== 0; id = stacks.caller[id]) ids.push(stacks.place[id]);
    return ids.flatMap((id) => this.#places[id] ?? []);
  }

  get heap(): Heap {
    this.#heap ??= new Heap(this.reel.steps, this.#texts);
    return this.#heap;
  }

  /** Leaves out the jobs that involve none of the user's code. */
  known(ids: number[] = []): Job[] {
    return ids.flatMap((id) => this.jobs.get(id) ?? []);
  }
}
