// The node tree as we keep it. Scripts see only wrappers, so nothing that they patch can break it.
// No walk here recurses, since a page may be deeper than the stack.
import type { Node } from './node.ts';
import type { Registration } from './records.ts';

export const NodeType = {
  element: 1,
  text: 3,
  comment: 8,
  document: 9,
  doctype: 10,
  fragment: 11,
} as const;

export const htmlNamespace = 'http://www.w3.org/1999/xhtml';

export interface Attribute {
  name: string;
  value: string;
}

export class TreeNode {
  readonly type: number;
  /** An element's local name, or a doctype's name. */
  readonly name: string;
  readonly namespace: string | null;
  data = '';
  attributes: Attribute[] = [];
  /** Chromium adds a style attribute that `style` made only when it is read, so it stays last. */
  styleIsPending = false;

  parent: TreeNode | null = null;
  first: TreeNode | null = null;
  last: TreeNode | null = null;
  previous: TreeNode | null = null;
  next: TreeNode | null = null;
  childCount = 0;
  elementCount = 0;
  /** Counts the changes to its list of children. */
  version = 0;
  connected = false;
  /** A template's contents. */
  content: TreeNode | undefined;

  wrapper: Node | undefined;
  registrations: Registration[] | undefined;
  /** A control's value, once it no longer follows the markup. */
  value: string | undefined;
  /** The same for whether it is checked, or for an option selected. */
  checked: boolean | undefined;
  /** A script element runs at most once. */
  started = false;

  constructor(type: number, name = '', namespace: string | null = null) {
    this.type = type;
    this.name = name;
    this.namespace = namespace;
  }
}

export const documentNode: TreeNode = new TreeNode(NodeType.document);
documentNode.connected = true;

export const page = {
  readyState: 'loading',
  quirks: false,
  currentScript: null as TreeNode | null,
  focused: null as TreeNode | null,
  /** Counts the changes to any node's children, attributes or state as a control. */
  version: 0,
};

export const isElement = (node: TreeNode): boolean => node.type === NodeType.element;
export const isHtml = (node: TreeNode, name: string = node.name): boolean =>
  node.name === name && node.namespace === htmlNamespace;
export const hasData = (node: TreeNode): boolean =>
  node.type === NodeType.text || node.type === NodeType.comment;

export const asciiLowerCase = (text: string): string =>
  text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
export const words = (text: string): string[] => text.match(/[^\t\n\f\r ]+/g) ?? [];

export function createElement(name: string, namespace: string | null = htmlNamespace): TreeNode {
  const element = new TreeNode(NodeType.element, name, namespace);
  if (isHtml(element, 'template')) element.content = new TreeNode(NodeType.fragment);
  return element;
}

export function createData(data: string, type: number = NodeType.text): TreeNode {
  const node = new TreeNode(type);
  node.data = data;
  return node;
}

export const findAttribute = (node: TreeNode, name: string): Attribute | undefined =>
  node.attributes.find((attribute) => attribute.name === name);
export const attributeOf = (node: TreeNode, name: string): string | undefined =>
  findAttribute(node, name)?.value;
export const hasAttribute = (node: TreeNode, name: string): boolean => !!findAttribute(node, name);

/** For a reader who sees their order. */
export function attributesOf(node: TreeNode): Attribute[] {
  node.styleIsPending = false;
  return node.attributes;
}

export function childrenOf(parent: TreeNode): TreeNode[] {
  const children: TreeNode[] = [];
  for (let child = parent.first; child; child = child.next) children.push(child);
  return children;
}

/** The first element from `start` on, in one direction. */
export function elementFrom(start: TreeNode | null, way: 'next' | 'previous'): TreeNode | null {
  let node = start;
  while (node && !isElement(node)) node = node[way];
  return node;
}

/** The next node in tree order, within `root`. */
export function following(node: TreeNode, root: TreeNode): TreeNode | null {
  if (node.first) return node.first;
  for (let at: TreeNode | null = node; at && at !== root; at = at.parent) {
    if (at.next) return at.next;
  }
  return null;
}

export type Test = (node: TreeNode) => boolean;

/** The descendants that pass a test, in tree order. */
export function descendants(root: TreeNode, test: Test, most = Infinity): TreeNode[] {
  const found: TreeNode[] = [];
  for (let node = root.first; node && found.length < most; node = following(node, root)) {
    if (test(node)) found.push(node);
  }
  return found;
}

export const firstDescendant = (root: TreeNode, test: Test): TreeNode | null =>
  descendants(root, test, 1)[0] ?? null;

/** The nearest of `start` and its ancestors that passes a test. */
export function closest(start: TreeNode | null, test: Test): TreeNode | null {
  let node = start;
  while (node && !test(node)) node = node.parent;
  return node;
}

export const rootOf = (node: TreeNode): TreeNode =>
  node.connected ? documentNode : (closest(node, (at) => !at.parent) as TreeNode);

export const contains = (ancestor: TreeNode, node: TreeNode): boolean =>
  ancestor.first ? !!closest(node, (at) => at === ancestor) : ancestor === node;

export function textOf(node: TreeNode): string {
  if (hasData(node)) return node.data;
  return descendants(node, ({ type }) => type === NodeType.text)
    .map(({ data }) => data)
    .join('');
}

function count(parent: TreeNode, child: TreeNode, change: number): void {
  parent.childCount += change;
  if (isElement(child)) parent.elementCount += change;
  parent.version++;
  page.version++;
}

/** Only joins the pointers. See changes.ts for what a script's insertion also does. */
export function link(node: TreeNode, parent: TreeNode, before: TreeNode | null = null): void {
  node.parent = parent;
  node.next = before;
  node.previous = before ? before.previous : parent.last;
  if (node.previous) node.previous.next = node;
  else parent.first = node;
  if (before) before.previous = node;
  else parent.last = node;
  count(parent, node, 1);
}

export function unlink(node: TreeNode, parent: TreeNode): void {
  if (node.previous) node.previous.next = node.next;
  else parent.first = node.next;
  if (node.next) node.next.previous = node.previous;
  else parent.last = node.previous;
  node.parent = node.previous = node.next = null;
  count(parent, node, -1);
}
