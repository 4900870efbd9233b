// What a frame shows: the page as HTML that runs nothing and needs no other file.
import { library, SafeMap, unmetered } from '../../library/index.ts';
import { native, settings } from '../../native.ts';
import { readSiteFile, resolveAddress } from '../site.ts';
import { controlValue, isChecked } from './controls.ts';
import { escapeText, type Rewriter, rawTextElement, serialize, startTag } from './serializer.ts';
import {
  type Attribute,
  attributeOf,
  documentNode,
  isHtml,
  NodeType,
  type TreeNode,
  textOf,
} from './tree.ts';

const largestEmbedded = 64 * 1024;
const unseen = /^(base|link|meta|template|object|embed|frame|frameset)$/i;
const active = /^(on|src|(xlink:)?href$|(form)?action$|poster$|background$|ping$)/i;
const embedded = new SafeMap<string, string | undefined>();

/** A small file of the site, as text or as a `data:` URL. */
function embed(address: string, asUrl: boolean): string | undefined {
  const key = `${asUrl} ${address}`;
  if (embedded.has(key)) return embedded.get(key);
  let result: string | undefined;
  try {
    const file = readSiteFile(resolveAddress(address));
    const bytes = file && library('buffer').Buffer.from(file.bytes);
    if (file && bytes.length <= largestEmbedded) {
      result = asUrl
        ? `data:${file.type.split(';')[0]};base64,${bytes.toString('base64')}`
        : `${bytes}`;
    }
  } catch {
    // A malformed address shows nothing, as in a browser.
  }
  embedded.set(key, result);
  return result;
}

const styleSheet = (text: string): string => `<style>${text.replaceAll('<', '\\3c ')}</style>`;

function attributes(node: TreeNode): Attribute[] {
  const now: Record<string, string | undefined> = Object.create(null);
  if (isHtml(node, 'input') && node.value !== undefined) now.value = node.value;
  if (isHtml(node, 'input')) now.checked = isChecked(node) ? '' : undefined;
  if (isHtml(node, 'option')) now.selected = isChecked(node) ? '' : undefined;
  if (isHtml(node, 'a') && attributeOf(node, 'href') !== undefined) now.href = '#';
  const source = isHtml(node, 'img') && attributeOf(node, 'src');
  if (source) now.src = source.startsWith('data:image/') ? source : embed(source, true);
  return [
    ...node.attributes.filter(({ name }) => !(name in now) && !active.test(name)),
    ...Object.entries(now).flatMap(([name, value]) => (value === undefined ? [] : { name, value })),
  ];
}

function whole(node: TreeNode): string | undefined {
  const name = node.name.toLowerCase();
  if (node.type === NodeType.doctype) return undefined;
  if (name === 'style') return styleSheet(textOf(node));
  if (name === 'link' && /\bstylesheet\b/i.test(attributeOf(node, 'rel') ?? '')) {
    return styleSheet(embed(attributeOf(node, 'href') ?? '', false) ?? '');
  }
  if (isHtml(node, 'textarea')) {
    return `${startTag(name, attributes(node))}\n${escapeText(controlValue(node))}</textarea>`;
  }
  const hidden = node.type === NodeType.comment || rawTextElement.test(name) || unseen.test(name);
  return hidden ? '' : undefined;
}

const asPainted: Rewriter = { whole, attributes };
let changed = false;
let lastPainted = '';

export function paint(): void {
  changed = false;
  if (!settings.watch) return;
  const html = unmetered(() => serialize(documentNode, false, asPainted));
  if (html !== lastPainted) settings.watch.painted(html);
  lastPainted = html;
}

export function pageChanged(): void {
  if (changed) return;
  changed = true;
  native.invalidatePage(paint);
}
