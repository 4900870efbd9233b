// The objects that scripts hold for nodes. Each is made when a script first reaches its node.
import { SafeMap, SafeWeakMap } from '../../library/index.ts';
import { DOMException } from '../../web/dom-exception.ts';
import { internal } from '../../web/interfaces.ts';
import type { Node } from './node.ts';
import { isHtml, type TreeNode } from './tree.ts';

export type Wrapper = new (key: unknown, node: TreeNode) => Node;

/** By an HTML element's name, `*` for any other HTML element, and else by the node's type. */
export const wrapperClasses: Map<string | number, Wrapper> = new SafeMap();

export function wrap(node: TreeNode): Node;
export function wrap(node: TreeNode | null | undefined): Node | null;
export function wrap(node: TreeNode | null | undefined): Node | null {
  if (!node) return null;
  if (node.wrapper) return node.wrapper;
  const Class = isHtml(node)
    ? (wrapperClasses.get(node.name) ?? wrapperClasses.get('*'))
    : wrapperClasses.get(node.type);
  return new (Class as Wrapper)(internal, node);
}

/** For a property such as `classList`, which gives the same object every time. */
export function sameObject<View>(make: (node: TreeNode) => View): (node: TreeNode) => View {
  const views = new SafeWeakMap<TreeNode, View>();
  return (node) => views.get(node) ?? (views.set(node, make(node)).get(node) as View);
}

/** Copies members, getters and setters included, onto classes. */
export function mixIn<Members extends object>(
  classes: { prototype: object }[],
  members: Members & ThisType<Node>,
): void {
  const descriptors = Object.getOwnPropertyDescriptors(members);
  for (const { prototype } of classes) Object.defineProperties(prototype, descriptors);
}

/** A method and its interface, as Chromium names them in a message. */
export type Method = readonly [name: string, holder: string];

export const failedTo = ([name, holder]: Method): string =>
  `Failed to execute '${name}' on '${holder}':`;

export const failure = (method: Method, name: string, reason: string): DOMException =>
  new DOMException(`${failedTo(method)} ${reason}`, name);

/** For the attributes that take null as the empty string. */
export const textOrEmpty = (value: unknown): string => (value === null ? '' : `${value}`);
