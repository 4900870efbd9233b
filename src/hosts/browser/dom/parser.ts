// HTML parsing, by parse5, which builds our tree through this adapter.
import type { html, Parser, Token, TreeAdapter, TreeAdapterTypeMap } from 'parse5';
import { library, SafeSet, unmetered } from '../../library/index.ts';
import { insert, remove, setAttribute, setData } from './changes.ts';
import type * as Parse5 from './parse5.ts';
import {
  childrenOf,
  createData,
  createElement,
  documentNode,
  hasAttribute,
  isElement,
  NodeType,
  page,
  TreeNode,
} from './tree.ts';

type Types = { [Kind in keyof TreeAdapterTypeMap]: TreeNode };

const parse5 = (): typeof Parse5 => library('parse5');
const isOfType =
  (type: number) =>
  (node: TreeNode): node is TreeNode =>
    node.type === type;

function addAttributes(element: TreeNode, attributes: Token.Attribute[]): void {
  for (const { prefix, name, value } of attributes) {
    if (!hasAttribute(element, name))
      setAttribute(element, prefix ? `${prefix}:${name}` : name, value);
  }
}

function insertText(parent: TreeNode, text: string, before: TreeNode | null = null): void {
  const previous = before ? before.previous : parent.last;
  if (previous?.type === NodeType.text) setData(previous, previous.data + text);
  else insert(createData(text), parent, before);
}

const adapter: TreeAdapter<Types> = {
  createDocument: () => documentNode,
  createDocumentFragment: () => new TreeNode(NodeType.fragment),
  createCommentNode: (data) => createData(data, NodeType.comment),
  createTextNode: (data) => createData(data),
  createElement(name, namespace, attributes) {
    const element = createElement(name, namespace);
    // A script that the parser made runs when the parser says, and from a fragment never.
    element.started = true;
    addAttributes(element, attributes);
    return element;
  },
  adoptAttributes: addAttributes,
  appendChild: (parent, node) => insert(node, parent),
  insertBefore: (parent, node, before) => insert(node, parent, before),
  insertText,
  insertTextBefore: insertText,
  detachNode: remove,
  setTemplateContent(template, content) {
    template.content = content;
  },
  setDocumentType: (document, name) => insert(new TreeNode(NodeType.doctype, name), document),
  setDocumentMode(_, mode) {
    page.quirks = mode === 'quirks';
  },
  getDocumentMode: () => (page.quirks ? 'quirks' : 'no-quirks') as html.DOCUMENT_MODE,
  getTemplateContent: (template) => template.content as TreeNode,
  getAttrList: (element) => element.attributes,
  getChildNodes: childrenOf,
  getFirstChild: (node) => node.first,
  getParentNode: (node) => node.parent,
  getTagName: (element) => element.name,
  getNamespaceURI: (element) => element.namespace as html.NS,
  getTextNodeContent: (node) => node.data,
  getCommentNodeContent: (node) => node.data,
  getDocumentTypeNodeName: (node) => node.name,
  getDocumentTypeNodePublicId: () => '',
  getDocumentTypeNodeSystemId: () => '',
  isElementNode: (node): node is TreeNode => isElement(node),
  isTextNode: isOfType(NodeType.text),
  isCommentNode: isOfType(NodeType.comment),
  isDocumentTypeNode: isOfType(NodeType.doctype),
  // parse5 is not asked for locations, which would have it list a node's children for each word.
  getNodeSourceCodeLocation: () => undefined,
  setNodeSourceCodeLocation() {},
  updateNodeSourceCodeLocation() {},
};

/** parse5 searches the whole stack for an open `p` at each block, which is quadratic in depth. */
function makeParser(make: (options: { treeAdapter: TreeAdapter<Types> }) => Parser<Types>) {
  const paragraphs = new SafeSet<TreeNode>();
  const parser = make({
    treeAdapter: {
      ...adapter,
      onItemPush: (element) => element.name === 'p' && paragraphs.add(element),
      onItemPop: (element) => paragraphs.delete(element),
    },
  });
  const stack = parser.openElements;
  const search = stack.hasInButtonScope.bind(stack);
  const { P } = parse5().html.TAG_ID;
  stack.hasInButtonScope = (tag) => (tag !== P || paragraphs.size > 0) && search(tag);
  return parser;
}

/** Parses text as `innerHTML` does for the element `context`. */
export function parseFragment(text: string, context: TreeNode): TreeNode {
  const parser = makeParser((options) => parse5().Parser.getFragmentParser(context, options));
  parser.tokenizer.write(text, true);
  return parser.getFragment();
}

/** Takes the next piece of the page. Gives the script element that the piece closed, if any. */
export type PageParser = (text: string, isLast: boolean) => TreeNode | undefined;

export function pageParser(): PageParser {
  let closed: TreeNode | undefined;
  const onScript = (script: TreeNode): void => {
    closed = script;
  };
  const parser = makeParser(
    (options) => new (parse5().Parser)(options, documentNode, null, onScript),
  );
  return (text, isLast) => {
    closed = undefined;
    unmetered(() => parser.tokenizer.write(text, isLast));
    return closed;
  };
}
