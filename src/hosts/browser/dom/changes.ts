// Every change to the tree, with what follows from it: mutation records, scripts and a frame.
// https://dom.spec.whatwg.org/#mutation-algorithms
import { addId, removeId } from './ids.ts';
import { pageChanged } from './paint.ts';
import { keepObserving, queueRecord } from './records.ts';
import {
  attributeOf,
  childrenOf,
  contains,
  createData,
  findAttribute,
  following,
  hasData,
  isElement,
  isHtml,
  link,
  NodeType,
  page,
  type TreeNode,
  unlink,
} from './tree.ts';
import { failure, type Method } from './wrappers.ts';

/** What particular elements do about a change. index.ts sets them. */
export const reactions = {} as {
  /** A script element has been connected, or has been given something to run. */
  script(node: TreeNode): void;
  attribute(node: TreeNode, name: string, value: string | undefined): void;
};

export function touch(node: TreeNode): void {
  if (node.connected) pageChanged();
}

/** Adds the script elements that it passes to `scripts`. */
function setConnected(root: TreeNode, connected: boolean, scripts?: TreeNode[]): void {
  for (let node: TreeNode | null = root; node; node = following(node, root)) {
    node.connected = connected;
    (connected ? addId : removeId)(node, attributeOf(node, 'id'));
    if (node === page.focused) page.focused = null;
    if (isHtml(node, 'script')) scripts?.push(node);
  }
}

function detach(node: TreeNode, parent: TreeNode): void {
  unlink(node, parent);
  if (node.connected) setConnected(node, false);
  keepObserving(node, parent);
}

/** Takes out `removed`, which lie just before `next`, and puts `added` there, as one change. */
function splice(
  parent: TreeNode,
  removed: TreeNode[],
  added: TreeNode[],
  next: TreeNode | null,
): void {
  if (removed.length + added.length === 0) return;
  for (const node of removed) detach(node, parent);
  const previous = next ? next.previous : parent.last;
  const scripts = isHtml(parent, 'script') ? [parent] : [];
  for (const node of added) {
    link(node, parent, next);
    if (parent.connected) setConnected(node, true, scripts);
  }
  touch(parent);
  queueRecord({ type: 'childList', target: parent, added, removed, previous, next });
  for (const script of scripts) reactions.script(script);
}

export function remove(node: TreeNode): void {
  if (node.parent) splice(node.parent, [node], [], node.next);
}

/** Frees a node, or a fragment's children, from where they are. */
function take(node: TreeNode | null): TreeNode[] {
  if (!node) return [];
  if (node.type !== NodeType.fragment) {
    remove(node);
    return [node];
  }
  const children = childrenOf(node);
  splice(node, children, [], null);
  return children;
}

export function insert(node: TreeNode, parent: TreeNode, before: TreeNode | null = null): void {
  const next = before === node ? node.next : before;
  splice(parent, [], take(node), next);
}

export function replace(old: TreeNode, node: TreeNode): void {
  const parent = old.parent as TreeNode;
  const next = old.next === node ? node.next : old.next;
  const added = take(node);
  splice(parent, old === node ? [] : [old], added, next);
}

export function replaceAll(parent: TreeNode, node: TreeNode | null): void {
  const added = take(node);
  splice(parent, childrenOf(parent), added, null);
}

function problemInDocument(node: TreeNode, staying: TreeNode[]): string | undefined {
  const all = [...staying, ...(node.type === NodeType.fragment ? childrenOf(node) : [node])];
  if (all.filter(isElement).length > 1) return 'Only one element on document allowed.';
  if (all.every(({ type }) => type !== NodeType.text)) return undefined;
  return "Nodes of type '#text' may not be inserted inside nodes of type '#document'.";
}

/** https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity */
export function checkInsertion(
  method: Method,
  node: TreeNode,
  parent: TreeNode,
  leaving: (child: TreeNode) => boolean = () => false,
): void {
  let problem: string | undefined;
  if (hasData(parent) || parent.type === NodeType.doctype) {
    problem = 'This node type does not support this method.';
  } else if (contains(node, parent)) {
    problem = 'The new child element contains the parent.';
  } else if (parent.type === NodeType.document) {
    const staying = childrenOf(parent).filter((child) => !leaving(child));
    problem = problemInDocument(node, staying);
  } else if (node.type === NodeType.document || node.type === NodeType.doctype) {
    problem = 'Nodes of this type may not be inserted here.';
  }
  if (problem) throw failure(method, 'HierarchyRequestError', problem);
}

export function setData(node: TreeNode, data: string): void {
  queueRecord({ type: 'characterData', target: node, oldValue: node.data });
  node.data = data;
  touch(node);
}

export function setText(node: TreeNode, text: string): void {
  if (hasData(node)) setData(node, text);
  else replaceAll(node, text ? createData(text) : null);
}

/** Without a value, removes it. */
export function setAttribute(node: TreeNode, name: string, value: string | undefined): void {
  const { attributes } = node;
  const found = findAttribute(node, name);
  const oldValue = found?.value;
  if (name === 'style') node.styleIsPending = false;
  if (value === undefined) {
    if (!found) return;
    attributes.splice(attributes.indexOf(found), 1);
  } else if (found) {
    found.value = value;
  } else {
    attributes.splice(node.styleIsPending ? -1 : attributes.length, 0, { name, value });
  }
  page.version++;
  if (name === 'id' && node.connected) {
    removeId(node, oldValue);
    addId(node, value);
  }
  touch(node);
  queueRecord({ type: 'attributes', target: node, name, oldValue });
  reactions.attribute(node, name, value);
}
