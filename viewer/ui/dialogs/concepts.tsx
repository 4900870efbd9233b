// The concept page. It links only to standards and to official documentation.
import type { JSX } from 'preact';
import { Icon } from '../icon.tsx';
import type { Kind } from '../kinds.tsx';
import { Prose } from '../parts.tsx';

interface Concept {
  title: string;
  kind: Kind;
  paragraphs: string[];
  links: Record<string, string>;
}

const html = 'https://html.spec.whatwg.org/multipage/';
const language = 'https://tc39.es/ecma262/';

const concepts: Concept[] = [
  {
    title: 'One thread',
    kind: 'script',
    paragraphs: [
      'Your JavaScript has one call stack. Whatever is on it runs to its end: no timer, click or reply can cut in. That is why you need no locks, and also why one slow function stops everything.',
      'Waiting happens elsewhere. `setTimeout`, `fetch` and `readFile` hand the work to the host, which is the browser or Node, and return at once. When the work is done, the host queues your callback.',
    ],
    links: { 'ECMAScript: execution contexts': `${language}#sec-execution-contexts` },
  },
  {
    title: 'Tasks',
    kind: 'timer',
    paragraphs: [
      'A task, often called a macrotask, is one piece of work that the loop starts on an empty stack: the script itself, a timer, a click, a message. The loop runs one, and then looks for the next.',
      'There is not one task queue but several, by source. Each keeps its order, and the host chooses between them. A browser puts input first. Node visits them in fixed phases: timers, poll for I/O, check for immediates, and close. So a delay is only the least time that a timer waits.',
    ],
    links: {
      'HTML: event loops': `${html}webappapis.html#event-loops`,
      'libuv: the I/O loop': 'https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop',
    },
  },
  {
    title: 'Microtasks',
    kind: 'microtask',
    paragraphs: [
      'A promise callback, the rest of a function after `await`, and a `queueMicrotask` callback are microtasks. Whenever the stack empties, all of them run, the ones that they add included, before anything else can.',
      'So a microtask is sooner than any timer, and an endless chain of them freezes a page as surely as an endless loop. Awaiting a promise that has already settled lets no task in. Node has one more queue, for `process.nextTick`, which it empties first.',
    ],
    links: {
      'HTML: the microtask checkpoint': `${html}webappapis.html#perform-a-microtask-checkpoint`,
      'Node: nextTick': 'https://nodejs.org/api/process.html#processnexttickcallback-args',
    },
  },
  {
    title: 'Frames',
    kind: 'frame',
    paragraphs: [
      'Changing the page does not change the screen. A browser draws in a task of its own, at most once for each beat of the display, which at 60 Hz is every 16.7 ms. It runs the `requestAnimationFrame` callbacks, works out style and layout, and paints.',
      'That task waits its turn like any other. If the stack is busy when a beat comes, that frame is dropped. A change that is undone before the next frame is never seen.',
    ],
    links: { 'HTML: update the rendering': `${html}webappapis.html#update-the-rendering` },
  },
  {
    title: "The language's jobs, the host's tasks",
    kind: 'task',
    paragraphs: [
      'The language has no event loop and no timers. It defines promises, and asks the host to run their jobs in order, once the stack is empty. Both hosts run those jobs as microtasks, which is why promise code has the same order everywhere.',
      'Tasks, timers and frames belong to the host. That is where a browser and Node part: a browser has a real 0 ms timer, and clamps nested ones to 4 ms, while Node makes every timer wait at least 1 ms.',
    ],
    links: {
      'ECMAScript: jobs': `${language}#sec-jobs`,
      'HTML: timers': `${html}timers-and-user-prompts.html#timers`,
    },
  },
  {
    title: 'Agents',
    kind: 'message',
    paragraphs: [
      'A worker is another agent: its own thread, stack, heap and event loop. It is the only way to run JavaScript at the same time as your own.',
      'Agents share no objects. A message is copied by structured clone, and arrives as a task. The exception is a `SharedArrayBuffer`, whose bytes both can change at once, and there `Atomics` keeps order.',
    ],
    links: {
      'ECMAScript: agents': `${language}#sec-agents`,
      'HTML: structured data': `${html}structured-data.html#safe-passing-of-structured-data`,
    },
  },
];

const turn: [Kind, string, string][] = [
  ['timer', 'One task', 'runs to its end'],
  ['microtask', 'Every microtask', 'until none is left'],
  ['frame', 'A frame', 'if one is due'],
  ['repeat', 'And again', 'or sleep, if nothing waits'],
];

export function Concepts(): JSX.Element {
  return (
    <article class="concepts">
      <ol class="turn" aria-label="One turn of the loop">
        {turn.map(([kind, name, detail]) => (
          <li key={name} data-kind={kind}>
            <Icon name={kind} />
            <b>{name}</b>
            <span>{detail}</span>
          </li>
        ))}
      </ol>
      {concepts.map(({ title, kind, paragraphs, links }) => (
        <section key={title} data-kind={kind}>
          <h3>
            <Icon name={kind} /> {title}
          </h3>
          {paragraphs.map((text) => (
            <p key={text}>
              <Prose text={text} />
            </p>
          ))}
          <p class="sources">
            {Object.entries(links).map(([name, address]) => (
              <a key={name} href={address} target="_blank" rel="noreferrer">
                {name}
              </a>
            ))}
          </p>
        </section>
      ))}
    </article>
  );
}
