// A run as src/trace/reel.cpp writes it. Tables go by column, a text is an index into `texts`, and a
// time is in milliseconds, or -1 for never.
export type Host = 'browser' | 'node';

type Table<Column extends string> = Record<Column, number[]>;

export interface LaneReel {
  agent: number;
  steps: Table<
    | 'type'
    | 'time'
    | 'job'
    | 'place'
    | 'callers'
    | 'acts'
    | 'what'
    | 'sentence'
    | 'state'
    | 'variables'
    | 'heap'
  >;
  jobs: Table<
    | 'id'
    | 'kind'
    | 'noun'
    | 'label'
    | 'role'
    | 'place'
    | 'callee'
    | 'cause'
    | 'created'
    | 'due'
    | 'started'
    | 'finished'
    | 'cancelled'
    | 'senderAgent'
    | 'sender'
    | 'clamped'
    | 'indirect'
  >;
  files: Table<'name' | 'text'>;
  places: Table<'file' | 'line' | 'column' | 'function'>;
  stacks: Table<'caller' | 'place'>;
  writes: Table<'step' | 'time' | 'stream' | 'text'>;
  paints: Table<'time' | 'step' | 'html'>;
  errors: Table<'step' | 'place' | 'text'>;
  findings: Table<'kind' | 'place' | 'message' | 'fix' | 'count' | 'time' | 'duration'>;
  choices: Table<'step' | 'taken' | 'options'>;
  notes: Table<'text'>;
}

export interface Reel {
  host: Host;
  schedule: string;
  /** As a trace's `end.cause`. A run that passed the bounds of its request was "interrupted". */
  ending: string;
  lanes: LaneReel[];
  texts: string[];
}

/** The text of a step's `state`, parsed. Its numbers are the ids of jobs. */
export interface LoopState {
  counting: number[];
  waiting: number[];
  queues: Record<string, number[]>;
  more?: Record<string, number>;
  running: number[];
  phase: string;
}

/** Throws if there is only the reason why there is no reel. */
export function parseReel(text: string): Reel {
  const reel: Reel | { refusal: string } = JSON.parse(text);
  if ('refusal' in reel) throw new Error(reel.refusal);
  return reel;
}
