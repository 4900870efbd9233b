// `attributes`, `classList` and `dataset`: objects through which a script sees attributes.
import { SafeWeakMap } from '../../library/index.ts';
import { internal, refuseConstruction, shapeInterfaces, showAs } from '../../web/interfaces.ts';
import { setAttribute } from './changes.ts';
import { defineList, indexed, itemsIn } from './lists.ts';
import { attributeOf, attributesOf, hasAttribute, type TreeNode, words } from './tree.ts';
import { failure, wrap } from './wrappers.ts';

const owners = new SafeWeakMap<object, TreeNode>();

export function ownerOf(view: object): TreeNode {
  const owner = owners.get(view);
  if (!owner) throw new TypeError('Illegal invocation');
  return owner;
}

export function owned<View extends object>(view: View, owner: TreeNode): View {
  owners.set(view, owner);
  return view;
}

export class Attr {
  readonly #name: string;

  constructor(key: unknown, name: string) {
    refuseConstruction(key);
    this.#name = name;
  }

  get name(): string {
    return this.#name;
  }
  get nodeName(): string {
    return this.#name;
  }
  get ownerElement(): unknown {
    return wrap(ownerOf(this));
  }
  get value(): string {
    return attributeOf(ownerOf(this), this.#name) ?? '';
  }
  set value(value: unknown) {
    setAttribute(ownerOf(this), this.#name, `${value}`);
  }
}

export const attributeNode = (node: TreeNode, name: string): Attr | undefined =>
  hasAttribute(node, name) ? owned(new Attr(internal, name), node) : undefined;

export class NamedNodeMap {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  getNamedItem(name: unknown): Attr | null {
    return attributeNode(ownerOf(this), `${name}`) ?? null;
  }
}

export function attributeMap(node: TreeNode): NamedNodeMap {
  const named = (name: string): unknown => attributeNode(node, name);
  const items = itemsIn(
    () => attributesOf(node),
    ({ name }) => named(name),
  );
  return owned(indexed(new NamedNodeMap(internal), { ...items, named }), node);
}

const classesOf = (node: TreeNode): string[] => [
  ...new Set(words(attributeOf(node, 'class') ?? '')),
];

function setClasses(node: TreeNode, classes: string[]): void {
  if (classes.length === 0 && !hasAttribute(node, 'class')) return;
  setAttribute(node, 'class', [...new Set(classes)].join(' '));
}

function checked(method: string, values: unknown[]): string[] {
  return values.map((value) => {
    const token = `${value}`;
    if (words(token)[0] === token) return token;
    const [name, reason] = token
      ? [
          'InvalidCharacterError',
          `('${token}') contains HTML space characters, which are not valid in tokens`,
        ]
      : ['SyntaxError', 'must not be empty'];
    throw failure([method, 'DOMTokenList'], name, `The token provided ${reason}.`);
  });
}

export class DOMTokenList {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  get value(): string {
    return attributeOf(ownerOf(this), 'class') ?? '';
  }
  set value(value: unknown) {
    setAttribute(ownerOf(this), 'class', `${value}`);
  }

  toString(): string {
    return this.value;
  }

  contains(token: unknown): boolean {
    return classesOf(ownerOf(this)).includes(`${token}`);
  }

  add(...tokens: unknown[]): void {
    setClasses(ownerOf(this), [...classesOf(ownerOf(this)), ...checked('add', tokens)]);
  }

  remove(...tokens: unknown[]): void {
    const unwanted = checked('remove', tokens);
    const kept = classesOf(ownerOf(this)).filter((name) => !unwanted.includes(name));
    setClasses(ownerOf(this), kept);
  }

  toggle(given: unknown, force: unknown = undefined): boolean {
    const [token] = checked('toggle', [given]);
    const classes = classesOf(ownerOf(this));
    const has = classes.includes(token);
    const wanted = force === undefined ? !has : !!force;
    const changed = has ? classes.filter((name) => name !== token) : [...classes, token];
    if (wanted !== has) setClasses(ownerOf(this), changed);
    return wanted;
  }

  replace(given: unknown, replacement: unknown): boolean {
    const [old, fresh] = checked('replace', [given, replacement]);
    const classes = classesOf(ownerOf(this));
    if (!classes.includes(old)) return false;
    setClasses(ownerOf(this), classes.with(classes.indexOf(old), fresh));
    return true;
  }
}

export function classList(node: TreeNode): DOMTokenList {
  const items = itemsIn(() => classesOf(node), String);
  return owned(indexed(new DOMTokenList(internal), items), node);
}

export const hyphenated = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export class DOMStringMap {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }
}

const dataOf = (map: object, key: PropertyKey): string | undefined =>
  typeof key === 'string' ? attributeOf(ownerOf(map), `data-${hyphenated(key)}`) : undefined;

function setData(map: object, key: PropertyKey, value: string | undefined): boolean {
  if (typeof key === 'string') setAttribute(ownerOf(map), `data-${hyphenated(key)}`, value);
  return typeof key === 'string';
}

const dataAccess: ProxyHandler<DOMStringMap> = {
  get: (map, key) => dataOf(map, key) ?? Reflect.get(map, key),
  has: (map, key) => dataOf(map, key) !== undefined || key in map,
  set: (map, key, value) => setData(map, key, `${value}`),
  deleteProperty: (map, key) => setData(map, key, undefined),
  ownKeys: (map) =>
    ownerOf(map)
      .attributes.filter(({ name }) => name.startsWith('data-'))
      .map(({ name }) => name.slice(5).replace(/-([a-z])/g, (_, letter) => letter.toUpperCase())),
  getOwnPropertyDescriptor(map, key) {
    const value = dataOf(map, key);
    if (value === undefined) return undefined;
    return { value, writable: true, enumerable: true, configurable: true };
  },
};

export const dataset = (node: TreeNode): DOMStringMap =>
  new Proxy(owned(new DOMStringMap(internal), node), dataAccess);

shapeInterfaces(Attr, DOMStringMap);
showAs(Attr, ['name', 'value']);
showAs(DOMStringMap, (map) => ({ ...map }));
defineList(NamedNodeMap, false);
defineList(DOMTokenList, true);
