// https://dom.spec.whatwg.org/#concept-event-dispatch
// Nothing here runs microtasks. They run after a listener exactly if it leaves the stack empty.
import { type Event, Phase, stateOf } from '../../web/event.ts';
import { callListeners } from '../../web/event-target.ts';
import { beginActivation } from './activation.ts';
import { closest, documentNode, isHtml, type TreeNode } from './tree.ts';
import { eventClasses } from './ui-events.ts';
import { wrap } from './wrappers.ts';

const isForm = (node: TreeNode): boolean => isHtml(node, 'form');

function pathFrom(target: TreeNode, type: string): object[] {
  const path: object[] = [];
  for (let node: TreeNode | null = target; node; node = node.parent) {
    path.push(wrap(node));
    if (node === documentNode && type !== 'load') path.push(globalThis);
  }
  return path;
}

/** Returns false if a listener cancelled the event. */
export function dispatchAt(target: TreeNode, event: Event): boolean {
  const state = stateOf(event);
  const { type, bubbles } = state;
  const path = pathFrom(target, type);
  const isClick = type === 'click' && event instanceof eventClasses.MouseEvent;
  const finishActivation = isClick ? beginActivation(target, state) : undefined;
  state.target = path[0];
  state.path = path;

  for (let i = path.length - 1; i >= 0 && !state.stopped; i--) {
    state.phase = i === 0 ? Phase.atTarget : Phase.capturing;
    callListeners(path[i], type, event, event, true);
  }
  // In Chromium, `submit` and `reset` do not bubble to a form from inside another.
  const outerForm =
    (type === 'submit' || type === 'reset') && target.parent && closest(target.parent, isForm);
  const reach = outerForm ? path.indexOf(wrap(outerForm)) : path.length;
  for (let i = 0; i < (bubbles ? reach : 1) && !state.stopped; i++) {
    state.phase = i === 0 ? Phase.atTarget : Phase.bubbling;
    callListeners(path[i], type, event, event, false);
  }

  state.endDispatch();
  state.stopped = state.stoppedAtOnce = false;
  finishActivation?.();
  return !state.canceled;
}

/** Dispatches an event of the browser's own making. */
export function fireAt(target: TreeNode, event: Event): boolean {
  stateOf(event).trusted = true;
  return dispatchAt(target, event);
}
