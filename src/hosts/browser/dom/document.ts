// https://dom.spec.whatwg.org/#interface-document
import { CustomEvent, Event } from '../../web/event.ts';
import { defineEventHandler } from '../../web/event-target.ts';
import { internal, shapeInterfaces, showAs } from '../../web/interfaces.ts';
import { insert, remove, setText } from './changes.ts';
import { clone } from './copies.ts';
import { elementById, findById } from './ids.ts';
import { fixedList, liveCollection } from './lists.ts';
import { writeToPage } from './loading.ts';
import { baseAddress, location } from './location.ts';
import { Node, nodeArgument, nodeOf } from './node.ts';
import {
  asciiLowerCase,
  attributeOf,
  childrenOf,
  createData,
  createElement,
  descendants,
  documentNode,
  elementFrom,
  firstDescendant,
  isHtml,
  NodeType,
  page,
  TreeNode,
  textOf,
  words,
} from './tree.ts';
import { eventClasses } from './ui-events.ts';
import { failure, wrap, wrapperClasses } from './wrappers.ts';

const rootElement = (): TreeNode | null => elementFrom(documentNode.first, 'next');

function section(name: string): TreeNode | undefined {
  const root = rootElement();
  return root ? childrenOf(root).find((child) => isHtml(child, name)) : undefined;
}

const titleElement = (): TreeNode | null =>
  firstDescendant(documentNode, (node) => isHtml(node, 'title'));

function validName(method: string, name: string): string {
  if (/^([a-z][^\t\n\f\r \0/>]*|[:_\u0080-\uffff][\w.:\u0080-\uffff-]*)$/i.test(name)) return name;
  const reason = `The tag name provided ('${name}') is not a valid name.`;
  throw failure([method, 'Document'], 'InvalidCharacterError', reason);
}

export class Document extends Node {
  get readyState(): string {
    return page.readyState;
  }
  get compatMode(): string {
    return page.quirks ? 'BackCompat' : 'CSS1Compat';
  }
  get characterSet(): string {
    return 'UTF-8';
  }
  get visibilityState(): string {
    return 'visible';
  }
  get hidden(): boolean {
    return false;
  }
  get URL(): string {
    return baseAddress();
  }
  get location(): object {
    return location;
  }
  get defaultView(): object {
    return globalThis;
  }
  get doctype(): Node | null {
    return wrap(childrenOf(documentNode).find(({ type }) => type === NodeType.doctype));
  }
  get documentElement(): Node | null {
    return wrap(rootElement());
  }
  get head(): Node | null {
    return wrap(section('head'));
  }
  get body(): Node | null {
    return wrap(section('body'));
  }
  get activeElement(): Node | null {
    return wrap(page.focused ?? section('body'));
  }
  get currentScript(): Node | null {
    return wrap(page.currentScript);
  }
  get scripts(): object {
    return liveCollection(documentNode, (node) => isHtml(node, 'script'));
  }
  get forms(): object {
    return liveCollection(documentNode, (node) => isHtml(node, 'form'));
  }

  get title(): string {
    const title = titleElement();
    return title ? words(textOf(title)).join(' ') : '';
  }
  set title(value: unknown) {
    const title = titleElement() ?? createElement('title');
    const head = section('head');
    if (!title.parent && head) insert(title, head);
    setText(title, `${value}`);
  }

  hasFocus(): boolean {
    return true;
  }

  getElementById(id: unknown): Node | null {
    return wrap(elementById(`${id}`));
  }

  getElementsByName(name: unknown): object {
    return fixedList(descendants(documentNode, (node) => attributeOf(node, 'name') === `${name}`));
  }

  createElement(name: unknown): Node {
    return wrap(createElement(asciiLowerCase(validName('createElement', `${name}`))));
  }

  createElementNS(namespace: unknown, name: unknown): Node {
    const valid = validName('createElementNS', `${name}`);
    return wrap(createElement(valid, namespace ? `${namespace}` : null));
  }

  createTextNode(data: unknown): Node {
    return wrap(createData(`${data}`));
  }

  createComment(data: unknown): Node {
    return wrap(createData(`${data}`, NodeType.comment));
  }

  createDocumentFragment(): Node {
    return new DocumentFragment();
  }

  createEvent(kind: unknown): Event {
    const name = `${kind}`.replace(/^(HTML)?Events$/i, 'Event').replace(/s$/, '');
    const Class = { Event, CustomEvent, ...eventClasses }[name];
    if (Class) return new Class('');
    const reason = `The provided event type ('${kind}') is invalid.`;
    throw failure(['createEvent', 'Document'], 'NotSupportedError', reason);
  }

  importNode(node: unknown, deep: unknown = false): Node {
    return wrap(clone(nodeArgument(node, ['importNode', 'Document']), !!deep));
  }

  adoptNode(node: unknown): unknown {
    remove(nodeArgument(node, ['adoptNode', 'Document']));
    return node;
  }

  write(...texts: unknown[]): void {
    writeToPage(texts.map(String).join(''));
  }

  writeln(...texts: unknown[]): void {
    writeToPage(`${texts.map(String).join('')}\n`);
  }
}

export class HTMLDocument extends Document {}

export class DocumentFragment extends Node {
  constructor(key: unknown = undefined, node: TreeNode | undefined = undefined) {
    super(internal, key === internal && node ? node : new TreeNode(NodeType.fragment));
  }

  getElementById(id: unknown): Node | null {
    return wrap(findById(nodeOf(this), `${id}`));
  }
}

export class DocumentType extends Node {
  get name(): string {
    return nodeOf(this).name;
  }
}

defineEventHandler(Document.prototype, 'readystatechange');
shapeInterfaces(Document, HTMLDocument, DocumentFragment, DocumentType);
showAs(Document, ['URL', 'readyState']);
wrapperClasses
  .set(NodeType.document, HTMLDocument)
  .set(NodeType.fragment, DocumentFragment)
  .set(NodeType.doctype, DocumentType);
