// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
import {
  type Attribute,
  attributesOf,
  isElement,
  isHtml,
  NodeType,
  type TreeNode,
} from './tree.ts';

const voidElement =
  /^(area|base|basefont|bgsound|br|col|embed|frame|hr|img|input|keygen|link|meta|param|source|track|wbr)$/;
export const rawTextElement: RegExp =
  /^(style|script|xmp|iframe|noembed|noframes|plaintext|noscript)$/;

const entities: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\u00a0': '&nbsp;',
};

export const escapeText = (text: string): string =>
  text.replace(/[&<>\u00a0]/g, (mark) => entities[mark]);

export function startTag(name: string, attributes: Attribute[]): string {
  const show = ({ name, value }: Attribute): string =>
    ` ${name}="${escapeText(value).replaceAll('"', entities['"'])}"`;
  return `<${name}${attributes.map(show).join('')}>`;
}

/** Lets a caller write nodes its own way. */
export interface Rewriter {
  /** Markup that stands for the node and all that is in it. */
  whole(node: TreeNode): string | undefined;
  attributes(node: TreeNode): Attribute[];
}

const faithful: Rewriter = { whole: () => undefined, attributes: attributesOf };

function leaf({ type, name, data, parent }: TreeNode): string {
  if (type === NodeType.comment) return `<!--${data}-->`;
  if (type === NodeType.doctype) return `<!DOCTYPE ${name}>`;
  return parent && isHtml(parent) && rawTextElement.test(parent.name) ? data : escapeText(data);
}

export function serialize(root: TreeNode, withRoot: boolean, rewriter = faithful): string {
  // What is left to write, last first: nodes and end tags.
  const left: (TreeNode | string)[] = [];
  const addChildren = (node: TreeNode): void => {
    for (let child = (node.content ?? node).last; child; child = child.previous) left.push(child);
  };
  if (withRoot) left.push(root);
  else addChildren(root);

  let html = '';
  for (let node = left.pop(); node; node = left.pop()) {
    if (typeof node === 'string') {
      html += node;
      continue;
    }
    const whole = rewriter.whole(node) ?? (isElement(node) ? undefined : leaf(node));
    html += whole ?? startTag(node.name, rewriter.attributes(node));
    if (whole !== undefined || (isHtml(node) && voidElement.test(node.name))) continue;
    left.push(`</${node.name}>`);
    addChildren(node);
  }
  return html;
}
