// https://dom.spec.whatwg.org/#interface-element
import { customInspect, shapeInterfaces } from '../../web/interfaces.ts';
import { attributeMap, attributeNode, classList, dataset } from './attribute-views.ts';
import { checkInsertion, insert, replace, replaceAll, setAttribute } from './changes.ts';
import { Node, nodeArgument, nodeNameOf, nodeOf } from './node.ts';
import { parseFragment } from './parser.ts';
import { selectorTest } from './selectors.ts';
import { serialize, startTag } from './serializer.ts';
import { inlineStyle } from './style.ts';
import {
  asciiLowerCase,
  attributeOf,
  attributesOf,
  closest,
  createData,
  createElement,
  hasAttribute,
  isElement,
  isHtml,
  NodeType,
  type TreeNode,
} from './tree.ts';
import { failure, type Method, sameObject, textOrEmpty, wrap, wrapperClasses } from './wrappers.ts';

const views = {
  attributes: sameObject(attributeMap),
  classList: sameObject(classList),
  dataset: sameObject(dataset),
  style: sameObject(inlineStyle),
};

const nameOn = (element: Node, name: unknown): string =>
  isHtml(nodeOf(element)) ? asciiLowerCase(`${name}`) : `${name}`;

function validName(method: string, name: string): string {
  if (/^[^\t\n\f\r \0/>=]+$/.test(name)) return name;
  const reason = `'${name}' is not a valid attribute name.`;
  throw failure([method, 'Element'], 'InvalidCharacterError', reason);
}

/** The element whose rules apply to markup that goes into `parent`. */
const contextFor = (parent: TreeNode): TreeNode =>
  isElement(parent) && !isHtml(parent, 'html') ? parent : createElement('body');

/** Returns false if the place is beside an element that has no parent. */
function insertAdjacent(
  name: string,
  element: TreeNode,
  where: unknown,
  make: (parent: TreeNode, method: Method) => TreeNode,
): boolean {
  const method: Method = [name, 'Element'];
  const index = ['beforebegin', 'afterbegin', 'beforeend', 'afterend'].indexOf(
    asciiLowerCase(`${where}`),
  );
  if (index < 0) {
    const reason = `The value provided ('${where}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`;
    throw failure(method, 'SyntaxError', reason);
  }
  const parent = [element.parent, element, element, element.parent][index];
  if (!parent) return false;
  const node = make(parent, method);
  checkInsertion(method, node, parent);
  insert(node, parent, [element, element.first, null, element.next][index]);
  return true;
}

export class Element extends Node {
  get tagName(): string {
    return nodeNameOf(nodeOf(this));
  }
  get localName(): string {
    return nodeOf(this).name;
  }
  get namespaceURI(): string | null {
    return nodeOf(this).namespace;
  }
  get attributes(): object {
    return views.attributes(nodeOf(this));
  }
  get dataset(): object {
    return views.dataset(nodeOf(this));
  }
  get classList(): object {
    return views.classList(nodeOf(this));
  }
  set classList(value: unknown) {
    setAttribute(nodeOf(this), 'class', `${value}`);
  }
  get style(): object {
    return views.style(nodeOf(this));
  }
  set style(value: unknown) {
    views.style(nodeOf(this)).cssText = value;
  }

  get innerHTML(): string {
    return serialize(nodeOf(this), false);
  }
  set innerHTML(value: unknown) {
    const node = nodeOf(this);
    const text = textOrEmpty(value);
    replaceAll(
      node.content ?? node,
      text || node.name === 'html' ? parseFragment(text, node) : null,
    );
  }

  get outerHTML(): string {
    return serialize(nodeOf(this), true);
  }
  set outerHTML(value: unknown) {
    const node = nodeOf(this);
    if (!node.parent) return;
    const fragment = parseFragment(textOrEmpty(value), contextFor(node.parent));
    checkInsertion(['outerHTML', 'Element'], fragment, node.parent, (child) => child === node);
    replace(node, fragment);
  }

  hasAttributes(): boolean {
    return nodeOf(this).attributes.length > 0;
  }
  getAttributeNames(): string[] {
    return attributesOf(nodeOf(this)).map(({ name }) => name);
  }
  hasAttribute(name: unknown): boolean {
    return hasAttribute(nodeOf(this), nameOn(this, name));
  }
  getAttribute(name: unknown): string | null {
    return attributeOf(nodeOf(this), nameOn(this, name)) ?? null;
  }
  getAttributeNode(name: unknown): object | null {
    return attributeNode(nodeOf(this), nameOn(this, name)) ?? null;
  }
  setAttribute(name: unknown, value: unknown): void {
    setAttribute(nodeOf(this), validName('setAttribute', nameOn(this, name)), `${value}`);
  }
  removeAttribute(name: unknown): void {
    setAttribute(nodeOf(this), nameOn(this, name), undefined);
  }

  toggleAttribute(given: unknown, force: unknown = undefined): boolean {
    const name = validName('toggleAttribute', nameOn(this, given));
    const has = hasAttribute(nodeOf(this), name);
    const wanted = force === undefined ? !has : !!force;
    if (wanted !== has) setAttribute(nodeOf(this), name, wanted ? '' : undefined);
    return wanted;
  }

  matches(selector: unknown): boolean {
    return selectorTest(`${selector}`, nodeOf(this), ['matches', 'Element'])(nodeOf(this));
  }

  closest(selector: unknown): Node | null {
    const node = nodeOf(this);
    return wrap(closest(node, selectorTest(`${selector}`, node, ['closest', 'Element'])));
  }

  insertAdjacentElement(where: unknown, element: unknown): unknown {
    const make = (_: TreeNode, method: Method): TreeNode => nodeArgument(element, method, 2);
    return insertAdjacent('insertAdjacentElement', nodeOf(this), where, make) ? element : null;
  }

  insertAdjacentText(where: unknown, text: unknown): void {
    insertAdjacent('insertAdjacentText', nodeOf(this), where, () => createData(`${text}`));
  }

  insertAdjacentHTML(where: unknown, text: unknown): void {
    const make = (parent: TreeNode): TreeNode => parseFragment(`${text}`, contextFor(parent));
    if (insertAdjacent('insertAdjacentHTML', nodeOf(this), where, make)) return;
    const reason = 'The element has no parent.';
    throw failure(['insertAdjacentHTML', 'Element'], 'NoModificationAllowedError', reason);
  }

  [customInspect](): string {
    return startTag(nodeOf(this).name, nodeOf(this).attributes);
  }
}

shapeInterfaces(Element);
wrapperClasses.set(NodeType.element, Element);
