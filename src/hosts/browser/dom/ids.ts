// The page's elements by id, which are also properties of the window.
import { SafeMap, SafeSet } from '../../library/index.ts';
import { EventTarget } from '../../web/event-target.ts';
import { attributeOf, documentNode, firstDescendant, type TreeNode } from './tree.ts';
import { wrap } from './wrappers.ts';

const holders = new SafeMap<string, Set<TreeNode>>();

/** https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object */
export const windowProperties: object = Object.create(EventTarget.prototype);

export const findById = (root: TreeNode, id: string): TreeNode | null =>
  firstDescendant(root, (node) => attributeOf(node, 'id') === id);

export function elementById(id: string): TreeNode | null {
  const found = holders.get(id);
  if (!found) return null;
  return found.size === 1 ? [...found][0] : findById(documentNode, id);
}

export function addId(node: TreeNode, id: string | undefined): void {
  if (!id) return;
  holders.set(id, (holders.get(id) ?? new SafeSet<TreeNode>()).add(node));
  if (id in windowProperties) return;
  Object.defineProperty(windowProperties, id, {
    configurable: true,
    get: () => wrap(elementById(id)),
    set(value: unknown) {
      const own = { value, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(globalThis, id, own);
    },
  });
}

export function removeId(node: TreeNode, id: string | undefined): void {
  if (!id) return;
  const found = holders.get(id);
  if (!found?.delete(node) || found.size > 0) return;
  holders.delete(id);
  Reflect.deleteProperty(windowProperties, id);
}
