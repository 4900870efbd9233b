// https://html.spec.whatwg.org/multipage/parsing.html#the-end
import { Event } from '../../web/event.ts';
import { fire } from '../../web/event-target.ts';
import { scheduleClicks } from './clicks.ts';
import { fireAt } from './dispatch.ts';
import { documentNode, page } from './tree.ts';
import { eventClasses } from './ui-events.ts';
import { wrap } from './wrappers.ts';

// The first hold is the parser's.
let holds = 1;

export function setReadyState(state: 'interactive' | 'complete'): void {
  if (page.readyState === state) return;
  page.readyState = state;
  fireAt(documentNode, new Event('readystatechange'));
}

// Departs from the standard, as Chromium does: load is in the task that ends the last wait.
function releaseLoad(): void {
  if (--holds > 0 || page.readyState === 'complete') return;
  scheduleClicks('load');
  setReadyState('complete');
  fire(globalThis, new Event('load'), wrap(documentNode));
  const init = { bubbles: true, cancelable: true };
  fire(globalThis, new eventClasses.PageTransitionEvent('pageshow', init), wrap(documentNode));
}

/** Keeps the load event back until the result is called. */
export function holdLoad(): () => void {
  holds++;
  return releaseLoad;
}

export function contentLoaded(): void {
  fireAt(documentNode, new Event('DOMContentLoaded', { bubbles: true }));
  releaseLoad();
}
