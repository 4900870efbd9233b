// What the viewer puts on the page of a lone script, so that a freeze has something to freeze.
import { listen } from '../../web/event-target.ts';
import { insert, setAttribute, setText } from './changes.ts';
import { paint } from './paint.ts';
import { createElement, type TreeNode } from './tree.ts';
import { wrap } from './wrappers.ts';

export function addButton(body: TreeNode): void {
  const button = createElement('button');
  let clicks = 0;
  setAttribute(button, 'type', 'button');
  setText(button, 'Click me');
  insert(button, body);
  listen(wrap(button), 'click', () => setText(button, `Clicks: ${++clicks}`), {});
  // The page was on the screen before the script began.
  paint();
}
