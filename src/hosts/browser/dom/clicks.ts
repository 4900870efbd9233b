// The user's clicks, which `--click` lists.
import { native, settings } from '../../native.ts';
import { once } from '../../web/jobs.ts';
import { refuse } from '../../web/report.ts';
import { isFocusable, moveFocus, pointerInit } from './activation.ts';
import { isDisabled } from './controls.ts';
import { fireAt } from './dispatch.ts';
import { selectorTest } from './selectors.ts';
import {
  closest,
  documentNode,
  firstDescendant,
  isElement,
  type Test,
  type TreeNode,
} from './tree.ts';
import { eventClasses } from './ui-events.ts';

const testFor = (selector: string): Test =>
  selectorTest(selector, documentNode, ['querySelector', 'Document']);

function press(target: TreeNode): void {
  const lineage: TreeNode[] = [];
  for (let node: TreeNode | null = target; node; node = node.parent) lineage.push(node);
  // If a listener removes the element, what held it is under the pointer.
  const under = (): TreeNode => lineage.find((node) => node.connected) as TreeNode;
  const enabled = (): boolean => !closest(under(), isDisabled);
  const pointer = (type: string, buttons: number, detail: number): boolean => {
    const mouse = { pointerId: 1, pointerType: 'mouse', isPrimary: type !== 'click' };
    const init = { ...pointerInit, ...mouse, buttons, detail };
    return fireAt(under(), new eventClasses.PointerEvent(type, init));
  };
  const mouse = (type: string, buttons: number): boolean =>
    enabled() &&
    fireAt(under(), new eventClasses.MouseEvent(type, { ...pointerInit, buttons, detail: 1 }));

  const withMouseEvents = pointer('pointerdown', 1, 0);
  if (withMouseEvents && mouse('mousedown', 1)) moveFocus(closest(under(), isFocusable));
  pointer('pointerup', 0, 0);
  if (withMouseEvents) mouse('mouseup', 0);
  if (target.connected && enabled()) pointer('click', 0, 1);
}

/** Ends the run before it begins if a selector is malformed. */
export function checkClicks(): void {
  for (const { selector } of settings.clicks) {
    try {
      testFor(selector);
    } catch {
      refuse(`--click needs a CSS selector, and '${selector}' is not one`);
    }
  }
}

/** The user does not wait for the page, so every click has its time from the start. */
export function scheduleClicks(origin: 'start' | 'load'): void {
  for (const { selector, at, fromStart } of settings.clicks) {
    if (fromStart !== (origin === 'start')) continue;
    once(native.queueInput(at), () => {
      const target = firstDescendant(documentNode, testFor(selector));
      if (target) press(target);
      // A click on the screen lands on the page even if what it was aimed at has gone.
      else if (fromStart) press(firstDescendant(documentNode, isElement) ?? documentNode);
      else
        native.write(2, `glassloop: --click ${selector}@${at}: no element matches '${selector}'\n`);
    });
  }
}
