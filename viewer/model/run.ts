import { isMicro, isRendering, type Job, Lane, type Place } from './lane.ts';
import type { Host, Reel } from './reel.ts';
import { lastPassing } from './search.ts';

export interface Step {
  index: number;
  lane: Lane;
  /** Its number in its lane. */
  own: number;
  type: 'start' | 'call' | 'statement' | 'effect' | 'wait' | 'fold' | 'end';
  time: number;
  job?: Job;
  place?: Place;
  /** It prints, throws, schedules or cancels. Of a fold: jobs ran in it. */
  acts: boolean;
  what: string;
  sentence: string;
}

export interface ConsoleLine {
  text: string;
  isError: boolean;
  step: number;
  time: number;
}

export interface Finding {
  kind: string;
  place?: Place;
  message: string;
  fix: string;
  count: number;
  time: number;
  duration: number;
}

/** An option that a free choice did not take. */
export interface Branch {
  /** The last step before the choice. */
  step: number;
  label: string;
  /** What it would change first, if that is known. */
  effect: string;
  schedule: string;
}

/** A whole run, with the steps of all its lanes in one sequence. */
export class Run {
  readonly host: Host;
  readonly ending: string;
  readonly schedule: string;
  readonly lanes: Lane[];
  readonly count: number;
  /** By step. They never go back. */
  readonly times: Float64Array;
  readonly files = new Map<string, string>();
  readonly console: ConsoleLine[] = [];
  readonly findings: Finding[] = [];
  /** Only if the request asked for them. */
  readonly branches: Branch[] = [];
  readonly notes: string[] = [];
  readonly paints: { step: number; html: string }[] = [];
  readonly errors: { step: number; place?: Place; text: string }[] = [];
  /** The rendering tasks that ran. */
  readonly frames: Job[];
  /** The steps that start a job or have an effect. */
  readonly notable: number[] = [];
  readonly #texts: string[];
  readonly #laneOf: Uint32Array;
  readonly #own: Int32Array;

  constructor({ host, ending, schedule, lanes, texts }: Reel) {
    this.host = host;
    this.ending = ending;
    this.schedule = schedule;
    this.#texts = texts;
    this.lanes = lanes.map((reel) => new Lane(reel, texts));
    this.count = this.lanes.reduce((sum, lane) => sum + lane.inRun.length, 0);
    this.times = new Float64Array(this.count);
    this.#laneOf = new Uint32Array(this.count);
    this.#own = new Int32Array(this.count);
    this.#merge();
    for (const lane of this.lanes) {
      this.#linkCauses(lane);
      this.#gather(lane);
    }
    this.#gatherConsole();
    this.frames = [...this.lanes[0].jobs.values()].filter(
      (job) => isRendering(job) && job.started !== undefined,
    );
  }

  get duration(): number {
    return this.times[this.count - 1];
  }

  step(index: number): Step {
    const [lane, own, texts] = [this.lanes[this.#laneOf[index]], this.#own[index], this.#texts];
    const { steps } = lane.reel;
    return {
      index,
      lane,
      own,
      type: texts[steps.type[own]] as Step['type'],
      time: this.times[index],
      job: lane.jobs.get(steps.job[own]),
      place: lane.place(steps.place[own]),
      acts: steps.acts[own] === 1,
      what: texts[steps.what[own]],
      sentence: texts[steps.sentence[own]],
    };
  }

  /** The last step that has begun by then. */
  stepAt(time: number): number {
    return Math.max(
      lastPassing(this.count, (index) => this.times[index] <= time),
      0,
    );
  }

  /** The first step after `from`, going by `way`, that passes. */
  find(passes: (step: Step) => boolean, from = -1, way: 1 | -1 = 1): Step | undefined {
    for (let index = from + way; index >= 0 && index < this.count; index += way) {
      const step = this.step(index);
      if (passes(step)) return step;
    }
    return undefined;
  }

  /** At a fold, or at a stop that follows one: the last listed job of those that go on repeating. */
  repeatedJob({ type, index, acts, lane }: Step): Job | undefined {
    if (type === 'end' && this.ending !== 'finished' && index > 0) {
      const before = this.step(index - 1);
      return before.type === 'fold' ? this.repeatedJob(before) : undefined;
    }
    const isListed = (step: Step): boolean =>
      step.type === 'start' && step.lane === lane && step.job?.role !== 'frame';
    return type === 'fold' && acts ? this.find(isListed, index, -1)?.job : undefined;
  }

  /** The error, if it kept the script from starting. */
  get syntaxError(): Run['errors'][number] | undefined {
    const error = this.errors.find(({ text, place }) => place && text.startsWith('SyntaxError'));
    const inFile = (step: Step): boolean =>
      step.type === 'statement' && step.place?.file === error?.place?.file;
    return error && !this.find(inFile) ? error : undefined;
  }

  #merge(): void {
    const entries = this.lanes.flatMap(({ reel }, lane) => {
      let latest = 0;
      return reel.steps.time.map((time, own) => {
        latest = Math.max(latest, time);
        return { lane, own, time: latest };
      });
    });
    // The main thread's end is the run's.
    const [end] = entries.splice(this.lanes[0].inRun.length - 1, 1);
    entries.sort((a, b) => a.time - b.time);
    entries.push({ ...end, time: Math.max(end.time, entries.at(-1)?.time ?? 0) });
    const tasks: (Job | undefined)[] = [];
    entries.forEach(({ lane, own, time }, index) => {
      const { reel, inRun, jobs } = this.lanes[lane];
      const type = this.#texts[reel.steps.type[own]];
      this.times[index] = time;
      this.#laneOf[index] = lane;
      this.#own[index] = own;
      inRun[own] = index;
      const job = type === 'start' && jobs.get(reel.steps.job[own]);
      if (job) job.firstStep ??= index;
      const task = tasks[lane];
      if (job && !isMicro(job)) tasks[lane] = job;
      else if (task && job) task.left ??= time;
      else if (task && type !== 'fold' && reel.steps.job[own] === task.id) task.left = undefined;
      if (reel.steps.acts[own] || job || type === 'fold' || type === 'end')
        this.notable.push(index);
    });
  }

  #linkCauses({ reel: { jobs: table }, jobs }: Lane): void {
    table.id.forEach((id, row) => {
      const sender = this.lanes.find(({ reel }) => reel.agent === table.senderAgent[row]);
      (jobs.get(id) as Job).cause =
        sender?.jobs.get(table.sender[row]) ?? jobs.get(table.cause[row]);
    });
  }

  #gather(lane: Lane): void {
    const { files, paints, errors, findings, notes, choices } = lane.reel;
    const texts = this.#texts;
    files.name.forEach((name, row) => {
      if (row > 0) this.files.set(texts[name], texts[files.text[row]].replace(/\r\n?/g, '\n'));
    });
    paints.html.forEach((html, row) => {
      this.paints.push({ step: lane.inRun[paints.step[row]], html: texts[html] });
    });
    errors.text.forEach((text, row) => {
      const place = lane.place(errors.place[row]);
      this.errors.push({ step: lane.inRun[errors.step[row]], place, text: texts[text] });
    });
    findings.kind.forEach((kind, row) => {
      this.findings.push({
        kind: texts[kind],
        place: lane.place(findings.place[row]),
        message: texts[findings.message[row]],
        fix: texts[findings.fix[row]],
        count: findings.count[row],
        time: findings.time[row],
        duration: findings.duration[row],
      });
    });
    choices.options.forEach((text, row) => {
      const options: (Branch & { option: number })[] = JSON.parse(texts[text]);
      const step = lane.inRun[choices.step[row]];
      const isNew = ({ effect }: Branch): boolean =>
        !effect || !this.branches.some((known) => known.step === step && known.effect === effect);
      for (const other of options)
        if (other.option !== choices.taken[row] && isNew(other))
          this.branches.push({ ...other, step });
    });
    this.notes.push(...notes.text.map((text) => texts[text]));
  }

  #gatherConsole(): void {
    const writes = this.lanes.flatMap(({ reel: { writes }, inRun }) =>
      writes.text.map((text, row) => ({
        text: this.#texts[text],
        isError: writes.stream[row] === 2,
        step: inRun[writes.step[row]],
        time: writes.time[row],
      })),
    );
    let open: ConsoleLine | undefined;
    for (const write of writes.sort((a, b) => a.step - b.step)) {
      // A line that is written in pieces appears with its last.
      if (open?.isError === write.isError) write.text = this.console.pop()?.text + write.text;
      open = write.text.endsWith('\n') ? undefined : write;
      this.console.push({ ...write, text: write.text.replace(/\n$/, '') });
    }
  }
}
