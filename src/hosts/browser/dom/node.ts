// https://dom.spec.whatwg.org/#interface-node
import { unsupported } from '../../library/index.ts';
import type { Event } from '../../web/event.ts';
import { dispatchInTree, EventTarget } from '../../web/event-target.ts';
import {
  defineConstants,
  isObject,
  refuseConstruction,
  shapeInterfaces,
  wrongType,
} from '../../web/interfaces.ts';
import { checkInsertion, insert, remove, replace, setData, setText } from './changes.ts';
import { areEqual, clone } from './copies.ts';
import { dispatchAt } from './dispatch.ts';
import { childNodeList, type NodeList } from './lists.ts';
import { baseAddress } from './location.ts';
import {
  contains,
  descendants,
  documentNode,
  firstDescendant,
  hasData,
  isElement,
  isHtml,
  NodeType,
  rootOf,
  type TreeNode,
  textOf,
} from './tree.ts';
import { failedTo, failure, type Method, sameObject, wrap } from './wrappers.ts';

export let nodeOf: (wrapper: Node) => TreeNode;
export let isNode: (value: unknown) => value is Node;

export function nodeArgument(value: unknown, method: Method, position = 1): TreeNode {
  if (isNode(value)) return nodeOf(value);
  throw wrongType('node', 'Node', value, `${failedTo(method)} parameter ${position}`);
}

const namesOfTypes: Record<number, string> = {
  [NodeType.text]: '#text',
  [NodeType.comment]: '#comment',
  [NodeType.document]: '#document',
  [NodeType.fragment]: '#document-fragment',
};

export const nodeNameOf = (node: TreeNode): string =>
  isHtml(node) ? node.name.toUpperCase() : (namesOfTypes[node.type] ?? node.name);

const hasText = ({ type }: TreeNode): boolean =>
  type !== NodeType.document && type !== NodeType.doctype;

function childArgument(
  parent: TreeNode,
  value: unknown,
  method: Method,
  role: string,
  position: number,
): TreeNode {
  const child = nodeArgument(value, method, position);
  if (child.parent === parent) return child;
  throw failure(method, 'NotFoundError', `The node ${role} is not a child of this node.`);
}

const Position = { disconnected: 1, preceding: 2, following: 4, contains: 8, containedBy: 16 };
const implementationSpecific = 32;
const childNodes = sameObject(childNodeList);

export class Node extends EventTarget {
  readonly #node: TreeNode;

  static {
    nodeOf = (wrapper) => wrapper.#node;
    isNode = (value) => isObject(value) && #node in value;
  }

  constructor(key: unknown, node: TreeNode) {
    refuseConstruction(key);
    super();
    this.#node = node;
    node.wrapper = this;
  }

  [dispatchInTree](event: Event): boolean {
    return dispatchAt(this.#node, event);
  }

  get nodeType(): number {
    return this.#node.type;
  }
  get nodeName(): string {
    return nodeNameOf(this.#node);
  }
  get baseURI(): string {
    return baseAddress();
  }
  get isConnected(): boolean {
    return this.#node.connected;
  }
  get ownerDocument(): Node | null {
    return this.#node === documentNode ? null : wrap(documentNode);
  }
  get parentNode(): Node | null {
    return wrap(this.#node.parent);
  }
  get parentElement(): Node | null {
    const { parent } = this.#node;
    return parent && isElement(parent) ? wrap(parent) : null;
  }
  get childNodes(): NodeList {
    return childNodes(this.#node);
  }
  get firstChild(): Node | null {
    return wrap(this.#node.first);
  }
  get lastChild(): Node | null {
    return wrap(this.#node.last);
  }
  get previousSibling(): Node | null {
    return wrap(this.#node.previous);
  }
  get nextSibling(): Node | null {
    return wrap(this.#node.next);
  }

  get nodeValue(): string | null {
    return hasData(this.#node) ? this.#node.data : null;
  }
  set nodeValue(value: unknown) {
    if (hasData(this.#node)) setData(this.#node, `${value ?? ''}`);
  }

  get textContent(): string | null {
    return hasText(this.#node) ? textOf(this.#node) : null;
  }
  set textContent(value: unknown) {
    if (hasText(this.#node)) setText(this.#node, `${value ?? ''}`);
  }

  getRootNode(): Node {
    return wrap(rootOf(this.#node));
  }

  hasChildNodes(): boolean {
    return this.#node.first !== null;
  }

  contains(other: unknown): boolean {
    if (other === null || other === undefined) return false;
    return contains(this.#node, nodeArgument(other, ['contains', 'Node']));
  }

  isSameNode(other: unknown): boolean {
    return other === this;
  }

  isEqualNode(other: unknown): boolean {
    return isNode(other) && areEqual(this.#node, other.#node);
  }

  compareDocumentPosition(value: unknown): number {
    const node = this.#node;
    const other = nodeArgument(value, ['compareDocumentPosition', 'Node']);
    if (node === other) return 0;
    if (contains(other, node)) return Position.contains | Position.preceding;
    if (contains(node, other)) return Position.containedBy | Position.following;
    if (rootOf(node) !== rootOf(other)) {
      return Position.disconnected | implementationSpecific | Position.following;
    }
    const first = firstDescendant(rootOf(node), (at) => at === node || at === other);
    return first === other ? Position.preceding : Position.following;
  }

  cloneNode(deep: unknown = false): Node {
    if (this.#node === documentNode) throw unsupported('Cloning the document');
    return wrap(clone(this.#node, !!deep));
  }

  normalize(): void {
    for (const text of descendants(this.#node, ({ type }) => type === NodeType.text)) {
      const joins = text.previous?.type === NodeType.text ? text.previous : undefined;
      if (joins && text.data) setData(joins, joins.data + text.data);
      if (joins || !text.data) remove(text);
    }
  }

  appendChild(value: unknown): unknown {
    const method: Method = ['appendChild', 'Node'];
    const node = nodeArgument(value, method);
    checkInsertion(method, node, this.#node);
    insert(node, this.#node);
    return value;
  }

  insertBefore(value: unknown, reference: unknown): unknown {
    const method: Method = ['insertBefore', 'Node'];
    const node = nodeArgument(value, method);
    const role = 'before which the new node is to be inserted';
    const atEnd = reference === null || reference === undefined;
    checkInsertion(method, node, this.#node);
    insert(node, this.#node, atEnd ? null : childArgument(this.#node, reference, method, role, 2));
    return value;
  }

  replaceChild(value: unknown, child: unknown): unknown {
    const method: Method = ['replaceChild', 'Node'];
    const node = nodeArgument(value, method);
    const old = childArgument(this.#node, child, method, 'to be replaced', 2);
    checkInsertion(method, node, this.#node, (leaving) => leaving === old);
    replace(old, node);
    return child;
  }

  removeChild(child: unknown): unknown {
    remove(childArgument(this.#node, child, ['removeChild', 'Node'], 'to be removed', 1));
    return child;
  }
}

shapeInterfaces(Node);
defineConstants(Node, {
  ELEMENT_NODE: NodeType.element,
  ATTRIBUTE_NODE: 2,
  TEXT_NODE: NodeType.text,
  COMMENT_NODE: NodeType.comment,
  DOCUMENT_NODE: NodeType.document,
  DOCUMENT_TYPE_NODE: NodeType.doctype,
  DOCUMENT_FRAGMENT_NODE: NodeType.fragment,
  DOCUMENT_POSITION_DISCONNECTED: Position.disconnected,
  DOCUMENT_POSITION_PRECEDING: Position.preceding,
  DOCUMENT_POSITION_FOLLOWING: Position.following,
  DOCUMENT_POSITION_CONTAINS: Position.contains,
  DOCUMENT_POSITION_CONTAINED_BY: Position.containedBy,
  DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC: implementationSpecific,
});
