// An element's `style`. Values are kept as they are written: nothing here knows any property.
import { SafeMap } from '../../library/index.ts';
import { internal, refuseConstruction, shapeInterfaces, showAs } from '../../web/interfaces.ts';
import { hyphenated, owned, ownerOf } from './attribute-views.ts';
import { setAttribute } from './changes.ts';
import { attributeOf, hasAttribute, type TreeNode } from './tree.ts';
import { textOrEmpty } from './wrappers.ts';

/** A value may end with its priority. */
type Declarations = Map<string, string>;

const important = /\s*!\s*important$/i;
const declaration = /(?:"[^"]*"|'[^']*'|\([^()]*\)|[^;])+/g;
const propertyName = (name: unknown): string =>
  `${name}`.startsWith('--') ? `${name}` : `${name}`.toLowerCase();

function parse(text: string): Declarations {
  const declarations: Declarations = new SafeMap();
  for (const part of text.match(declaration) ?? []) {
    const colon = part.indexOf(':');
    const value = part.slice(colon + 1).trim();
    if (colon <= 0 || !value) continue;
    const name = propertyName(part.slice(0, colon).trim());
    declarations.set(name, value.replace(important, ' !important'));
  }
  return declarations;
}

const read = (style: object): Declarations => parse(attributeOf(ownerOf(style), 'style') ?? '');
const show = (declarations: Declarations): string =>
  Array.from(declarations, ([name, value]) => `${name}: ${value};`).join(' ');

function write(style: object, declarations: Declarations): void {
  const node = ownerOf(style);
  const pending = node.styleIsPending || !hasAttribute(node, 'style');
  setAttribute(node, 'style', show(declarations));
  node.styleIsPending = pending;
}

const getValue = (style: object, name: string): string =>
  read(style).get(name)?.replace(important, '') ?? '';

function setValue(style: object, name: string, value: string): void {
  const declarations = read(style);
  if ((declarations.get(name) ?? '') === value) return;
  if (value) declarations.set(name, value);
  else declarations.delete(name);
  write(style, declarations);
}

export class CSSStyleDeclaration {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  get cssText(): string {
    return show(read(this));
  }
  set cssText(text: unknown) {
    write(this, parse(textOrEmpty(text)));
  }
  get length(): number {
    return read(this).size;
  }

  item(index: number): string {
    return [...read(this).keys()][index >>> 0] ?? '';
  }

  getPropertyValue(name: unknown): string {
    return getValue(this, propertyName(name));
  }

  getPropertyPriority(name: unknown): string {
    return important.test(read(this).get(propertyName(name)) ?? '') ? 'important' : '';
  }

  setProperty(name: unknown, given: unknown, priority: unknown = ''): void {
    const value = textOrEmpty(given).trim();
    setValue(this, propertyName(name), value && priority ? `${value} !important` : value);
  }

  removeProperty(name: unknown): string {
    const old = getValue(this, propertyName(name));
    setValue(this, propertyName(name), '');
    return old;
  }

  [Symbol.iterator](): Iterator<string> {
    return [...read(this).keys()].values();
  }
}

/** The CSS name for a key such as `fontSize`, unless the key is one of the object's own members. */
function cssName(style: object, key: PropertyKey): string | undefined {
  if (typeof key !== 'string' || key in style || !/^[a-z][a-z-]*$/i.test(key)) return undefined;
  return key === 'cssFloat' ? 'float' : hyphenated(key).replace(/^webkit-/, '-webkit-');
}

const properties: ProxyHandler<CSSStyleDeclaration> = {
  has: (style, key) => key in style || cssName(style, key) !== undefined,
  get(style, key) {
    if (typeof key === 'string' && /^\d+$/.test(key)) return style.item(+key) || undefined;
    const name = cssName(style, key);
    return name ? getValue(style, name) : Reflect.get(style, key);
  },
  set(style, key, value) {
    const name = cssName(style, key);
    if (name) setValue(style, name, textOrEmpty(value).trim());
    return !!name || Reflect.set(style, key, value);
  },
};

export const inlineStyle = (node: TreeNode): CSSStyleDeclaration =>
  owned(new Proxy(owned(new CSSStyleDeclaration(internal), node), properties), node);

shapeInterfaces(CSSStyleDeclaration);
showAs(CSSStyleDeclaration, ['cssText']);
