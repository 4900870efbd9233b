// The kinds of work. Each has one colour and one shape, wherever it appears.
import type { JSX } from 'preact';
import type { Job } from '../model/lane.ts';
import type { Step } from '../model/run.ts';
import { capitalised } from '../model/words.ts';
import { Icon } from './icon.tsx';

const names = {
  script: 'Script',
  timer: 'Timer',
  microtask: 'Microtask',
  tick: 'Tick',
  immediate: 'Immediate',
  frame: 'Frame',
  click: 'Click',
  message: 'Message',
  io: 'I/O',
  idle: 'Idle',
  task: 'Task',
  repeat: 'Repeats',
  end: 'End',
};

export type Kind = keyof typeof names;

export function kindOf({ kind, role }: Job): Kind {
  if (role === 'I/O callback' || role === 'close callback') return 'io';
  return Object.hasOwn(names, kind) ? (kind as Kind) : 'task';
}

export function kindOfStep({ type, job }: Step): Kind {
  if (type === 'end') return 'end';
  if (type === 'fold') return 'repeat';
  return job ? kindOf(job) : 'task';
}

export function KindTag({ kind }: { kind: Kind }): JSX.Element {
  return (
    <span class="tag" data-kind={kind}>
      <Icon name={kind} />
      {names[kind]}
    </span>
  );
}

export function headingOf({ type, job, what, acts }: Step): string {
  if (type === 'fold') return 'More of the same';
  if (type === 'wait')
    return job?.kind === 'click' ? 'A click arrives' : `The ${job?.noun} is ready`;
  if (type === 'start' && !acts && /^(runs|starts)$/.test(what)) return `The ${job?.noun} starts`;
  return capitalised(what);
}
