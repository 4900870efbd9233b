// The members that several kinds of node share: ParentNode, ChildNode, and searches by name.

import { checkInsertion, insert, remove, replace, replaceAll } from './changes.ts';
import { CharacterData } from './character-data.ts';
import { Document, DocumentFragment, DocumentType } from './document.ts';
import { Element } from './element.ts';
import { childCollection, fixedList, liveCollection } from './lists.ts';
import { isNode, type Node, nodeOf } from './node.ts';
import { selectorTest } from './selectors.ts';
import {
  asciiLowerCase,
  attributeOf,
  createData,
  descendants,
  elementFrom,
  firstDescendant,
  isElement,
  isHtml,
  NodeType,
  TreeNode,
  words,
} from './tree.ts';
import { type Method, mixIn, sameObject, wrap } from './wrappers.ts';

function method(name: string, node: Node): Method {
  const { type } = nodeOf(node);
  if (type === NodeType.fragment) return [name, 'DocumentFragment'];
  return [name, type === NodeType.document ? 'Document' : 'Element'];
}

/** Nodes and strings as one node, which is fit to go into `parent`. */
function gather(called: Method, values: unknown[], parent: TreeNode, replacing = false): TreeNode {
  const nodes = values.map((value) => (isNode(value) ? nodeOf(value) : createData(`${value}`)));
  const whole = nodes.length === 1 ? nodes[0] : new TreeNode(NodeType.fragment);
  for (const node of nodes.length === 1 ? [] : nodes) {
    checkInsertion(called, node, whole);
    insert(node, whole);
  }
  checkInsertion(called, whole, parent, () => replacing);
  return whole;
}

/** The nearest sibling that is not about to move. */
function staying(node: TreeNode, way: 'next' | 'previous', moving: unknown[]): TreeNode | null {
  let sibling = node[way];
  while (sibling?.wrapper && moving.includes(sibling.wrapper)) sibling = sibling[way];
  return sibling;
}

const children = sameObject(childCollection);

mixIn([Document, DocumentFragment, Element], {
  get children() {
    return children(nodeOf(this));
  },
  get childElementCount() {
    return nodeOf(this).elementCount;
  },
  get firstElementChild() {
    return wrap(elementFrom(nodeOf(this).first, 'next'));
  },
  get lastElementChild() {
    return wrap(elementFrom(nodeOf(this).last, 'previous'));
  },
  append(...values: unknown[]) {
    insert(gather(method('append', this), values, nodeOf(this)), nodeOf(this));
  },
  prepend(...values: unknown[]) {
    const parent = nodeOf(this);
    insert(gather(method('prepend', this), values, parent), parent, parent.first);
  },
  replaceChildren(...values: unknown[]) {
    replaceAll(nodeOf(this), gather(method('replaceChildren', this), values, nodeOf(this), true));
  },
  querySelector(selector: unknown) {
    const test = selectorTest(`${selector}`, nodeOf(this), method('querySelector', this));
    return wrap(firstDescendant(nodeOf(this), test));
  },
  querySelectorAll(selector: unknown) {
    const test = selectorTest(`${selector}`, nodeOf(this), method('querySelectorAll', this));
    return fixedList(descendants(nodeOf(this), test));
  },
});

mixIn([Document, Element], {
  getElementsByTagName(given: unknown) {
    const name = `${given}`;
    const lowered = asciiLowerCase(name);
    return liveCollection(
      nodeOf(this),
      (node) => isElement(node) && (name === '*' || node.name === (isHtml(node) ? lowered : name)),
    );
  },
  getElementsByClassName(names: unknown) {
    const wanted = words(`${names}`);
    return liveCollection(nodeOf(this), (node) => {
      const classes = words(attributeOf(node, 'class') ?? '');
      return wanted.length > 0 && wanted.every((name) => classes.includes(name));
    });
  },
});

mixIn([CharacterData, Element], {
  get previousElementSibling() {
    return wrap(elementFrom(nodeOf(this).previous, 'previous'));
  },
  get nextElementSibling() {
    return wrap(elementFrom(nodeOf(this).next, 'next'));
  },
});

mixIn([CharacterData, DocumentType, Element], {
  before(...values: unknown[]) {
    const { parent } = nodeOf(this);
    if (!parent) return;
    const previous = staying(nodeOf(this), 'previous', values);
    const node = gather(method('before', this), values, parent);
    insert(node, parent, previous ? previous.next : parent.first);
  },
  after(...values: unknown[]) {
    const { parent } = nodeOf(this);
    const next = staying(nodeOf(this), 'next', values);
    if (parent) insert(gather(method('after', this), values, parent), parent, next);
  },
  replaceWith(...values: unknown[]) {
    const old = nodeOf(this);
    const { parent } = old;
    if (!parent) return;
    const next = staying(old, 'next', values);
    const node = gather(method('replaceWith', this), values, parent, true);
    if (old.parent === parent) replace(old, node);
    else insert(node, parent, next);
  },
  remove() {
    remove(nodeOf(this));
  },
});

// Otherwise a handler attribute, whose scope includes its element, could not call a global `remove`.
const unscopable = [
  'append',
  'prepend',
  'replaceChildren',
  'before',
  'after',
  'replaceWith',
  'remove',
];
mixIn([Document, Element], {
  [Symbol.unscopables]: Object.fromEntries(unscopable.map((name) => [name, true])),
});
