import type { JSX } from 'preact';

// Each kind of work has a shape as well as a colour.
const paths = {
  script: 'M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5',
  timer: 'M8 3.5a5.3 5.3 0 1 0 .01 0ZM8 6v3l1.8 1.2M6.3 1.3h3.4',
  microtask: 'M8 2 14 8 8 14 2 8Z',
  tick: 'M9.3 1.8 3.5 9h4l-.8 5.2L12.5 7h-4Z',
  immediate: 'm2.8 8.5 3.5 3.5 7-8',
  frame: 'M2 3h12v8H2ZM5.5 13.8h5',
  click: 'm3.5 2 9.3 6-4.1 1.1L6.3 13.5Z',
  message: 'M2 3.5h12v9H2ZM2.3 4 8 8.8 13.7 4',
  io: 'M5 13V3M2.3 5.7 5 3l2.7 2.7M11 3v10M8.3 10.3 11 13l2.7-2.7',
  idle: 'M13.3 9.7A5.7 5.7 0 0 1 6.3 2.7a5.7 5.7 0 1 0 7 7Z',
  task: 'M3.5 3.5h9v9h-9Z',
  repeat: 'M13 8a5 5 0 1 1-1.7-3.8M11.8 1.5v3h-3',
  end: 'M4 14V2.5M4 3h8.5l-2 3 2 3H4',
  play: 'M5 3v10l8-5Z',
  pause: 'M5.3 3.5v9M10.7 3.5v9',
  next: 'm6 3.5 4.5 4.5L6 12.5',
  back: 'M10 3.5 5.5 8l4.5 4.5',
  nextJob: 'M3.5 3.5 8 8l-4.5 4.5M8.5 3.5 13 8l-4.5 4.5',
  backJob: 'M12.5 3.5 8 8l4.5 4.5M7.5 3.5 3 8l4.5 4.5',
  restart: 'M3.5 3.5v9M12 3.5 7.5 8l4.5 4.5',
  down: 'm4 6 4 4 4-4',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  fit: 'M2.5 4v8M13.5 4v8M5 8h6',
  close: 'm4 4 8 8M12 4l-8 8',
  warning: 'M8 2.2 14.3 13.3H1.7ZM8 6.5v3M8 11.3v.1',
  branch: 'M8 2v4.5M8 6.5 3.5 10v4M8 6.5l4.5 3.5v4',
  compare: 'M2 3h4.5v10H2ZM9.5 3H14v10H9.5Z',
  predict: 'M2.5 4h.1M2.5 8h.1M2.5 12h.1M6 4h7.5M6 8h5M6 12h6.5',
  book: 'M8 4C6.5 2.8 4 2.8 2 3.3v9.2c2-.5 4.5-.5 6 .7 1.5-1.2 4-1.2 6-.7V3.3c-2-.5-4.5-.5-6 .7Zv9',
  save: 'M8 2v8M4.8 7 8 10.2 11.2 7M2.5 13.5h11',
  keys: 'M1.5 4h13v8h-13ZM4.3 6.7h.1M8 6.7h.1M11.6 6.7h.1M5.3 9.5h5.4',
  lock: 'M3.5 7h9v6.5h-9ZM5.5 7V5a2.5 2.5 0 0 1 5 0v2',
  frozen: 'M8 1.8v12.4M2.6 4.9l10.8 6.2M13.4 4.9 2.6 11.1',
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
