// What clicking an element does, and focus.
// https://html.spec.whatwg.org/multipage/interaction.html#activation
import { SafeSet, unsupported } from '../../library/index.ts';
import { Event, type EventState, stateOf } from '../../web/event.ts';
import { report } from '../scripts.ts';
import { setAttribute } from './changes.ts';
import {
  controlOf,
  formOf,
  isChecked,
  isControl,
  isDisabled,
  isTickable,
  radioGroup,
  resetControls,
  setChecked,
  typeOf,
} from './controls.ts';
import { dispatchAt, fireAt } from './dispatch.ts';
import { navigate } from './location.ts';
import { attributeOf, closest, hasAttribute, isHtml, page, type TreeNode } from './tree.ts';
import { eventClasses } from './ui-events.ts';
import { wrap } from './wrappers.ts';

const isLink = (node: TreeNode): boolean =>
  (isHtml(node, 'a') || isHtml(node, 'area')) && hasAttribute(node, 'href');

export const isFocusable = (node: TreeNode): boolean =>
  node.connected &&
  !isDisabled(node) &&
  typeOf(node) !== 'hidden' &&
  ((isControl(node) && !/^(fieldset|output)$/.test(node.name)) ||
    isLink(node) ||
    isHtml(node, 'summary') ||
    hasAttribute(node, 'tabindex') ||
    hasAttribute(node, 'contenteditable'));

export function moveFocus(to: TreeNode | null): void {
  const from = page.focused;
  if (from === to) return;
  const tell = (node: TreeNode, other: TreeNode | null, type: string, bubbles: boolean): void => {
    const init = { bubbles, composed: true, view: globalThis, relatedTarget: wrap(other) };
    fireAt(node, new eventClasses.FocusEvent(type, init));
  };
  page.focused = null;
  if (from) {
    tell(from, to, 'blur', false);
    tell(from, to, 'focusout', true);
  }
  // A listener may have moved the focus itself.
  if (!to || page.focused || !isFocusable(to)) return;
  page.focused = to;
  tell(to, from, 'focus', false);
  if (page.focused === to) tell(to, from, 'focusin', true);
}

export const pointerInit = { bubbles: true, cancelable: true, composed: true, view: globalThis };
const beingClicked = new SafeSet<TreeNode>();

/** A click without the events of a press, as `click()` and a label make. */
export function simulateClick(node: TreeNode, trusted: boolean): void {
  if (isDisabled(node) || beingClicked.has(node)) return;
  const event = new eventClasses.PointerEvent('click', { ...pointerInit, pointerId: -1 });
  stateOf(event).trusted = trusted;
  beingClicked.add(node);
  try {
    dispatchAt(node, event);
  } finally {
    beingClicked.delete(node);
  }
}

export function submit(form: TreeNode, submitter: TreeNode | null): void {
  const init = { bubbles: true, cancelable: true, submitter: wrap(submitter) };
  if (!form.connected || !fireAt(form, new eventClasses.SubmitEvent('submit', init))) return;
  throw unsupported('Submitting a form, which leaves the page,');
}

export function reset(form: TreeNode): void {
  if (fireAt(form, new Event('reset', { bubbles: true, cancelable: true }))) resetControls(form);
}

/** Ticks the box before the listeners run, and gives what follows them. */
function tick(box: TreeNode, click: EventState): () => void {
  const was = isChecked(box);
  const rival = radioGroup(box).find(isChecked);
  setChecked(box, typeOf(box) === 'radio' || !was);
  return () => {
    if (click.canceled) {
      setChecked(rival ?? box, rival !== undefined);
    } else if (box.connected && isTickable(box) && isChecked(box) !== was) {
      fireAt(box, new Event('input', { bubbles: true, composed: true }));
      fireAt(box, new Event('change', { bubbles: true }));
    }
  };
}

function activate(node: TreeNode, trusted: boolean): void {
  const form = typeOf(node) && formOf(node);
  const control = node.name === 'label' && controlOf(node);
  if (isLink(node)) {
    navigate(attributeOf(node, 'href') as string);
  } else if (control) {
    if (trusted && isFocusable(control)) moveFocus(control);
    simulateClick(control, trusted);
  } else if (node.name === 'summary' && node.parent && isHtml(node.parent, 'details')) {
    setAttribute(node.parent, 'open', hasAttribute(node.parent, 'open') ? undefined : '');
  } else if (form && typeOf(node) === 'reset') {
    reset(form);
  } else if (form && (typeOf(node) === 'submit' || typeOf(node) === 'image')) {
    submit(form, node);
  }
}

const respondsToClicks = (node: TreeNode): boolean =>
  isLink(node) ||
  (isHtml(node) && /^(button|input|select|textarea|label|summary)$/.test(node.name));

/** Called before a click's listeners. Gives the steps to take after them. */
export function beginActivation(target: TreeNode, click: EventState): (() => void) | undefined {
  const node = closest(target, respondsToClicks);
  if (!node || (node !== target && !click.bubbles)) return undefined;
  if (isTickable(node)) return tick(node, click);
  if (isDisabled(node)) return undefined;
  return () => {
    try {
      if (!click.canceled && !isDisabled(node)) activate(node, click.trusted);
    } catch (error) {
      report(error);
    }
  };
}
