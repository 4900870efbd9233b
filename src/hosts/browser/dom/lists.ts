// NodeList and HTMLCollection, and what other array-like objects share with them.
import { SafeWeakMap } from '../../library/index.ts';
import { internal, refuseConstruction, shapeInterfaces, showAs } from '../../web/interfaces.ts';
import {
  attributeOf,
  childrenOf,
  descendants,
  elementFrom,
  page,
  type Test,
  type TreeNode,
} from './tree.ts';
import { wrap } from './wrappers.ts';

export interface Items {
  length(): number;
  /** Only asked for an index below the length. */
  at(index: number): unknown;
  named?(name: string): unknown;
}

// A list is a proxy, which cannot have private fields.
const itemsOfLists = new SafeWeakMap<object, Items>();

function itemsOf(list: object): Items {
  const items = itemsOfLists.get(list);
  if (!items) throw new TypeError('Illegal invocation');
  return items;
}

function indexFrom(key: PropertyKey): number {
  const index = typeof key === 'string' ? Number(key) : -1;
  return index >>> 0 === index && `${index}` === key ? index : -1;
}

const itemAt = (items: Items, index: number): unknown =>
  index < items.length() ? items.at(index) : undefined;

function lookUp(list: object, key: PropertyKey): unknown {
  const items = itemsOf(list);
  const index = indexFrom(key);
  if (index >= 0) return itemAt(items, index);
  return typeof key === 'string' && !(key in list) ? items.named?.(key) : undefined;
}

const indexing: ProxyHandler<object> = {
  get: (list, key, receiver) => lookUp(list, key) ?? Reflect.get(list, key, receiver),
  has: (list, key) => key in list || lookUp(list, key) !== undefined,
  ownKeys: (list) => [
    ...Array.from({ length: itemsOf(list).length() }, (_, index) => `${index}`),
    ...Reflect.ownKeys(list),
  ],
  getOwnPropertyDescriptor(list, key) {
    const value = lookUp(list, key);
    if (value === undefined) return Reflect.getOwnPropertyDescriptor(list, key);
    return { value, enumerable: true, configurable: true };
  },
};

/** Makes `list[index]` read from the items. Its class must have been through `defineList`. */
export function indexed<List extends object>(list: List, items: Items): List {
  const proxy = new Proxy<List>(list, indexing);
  itemsOfLists.set(list, items).set(proxy, items);
  return proxy;
}

const arrayMethods = ['forEach', 'keys', 'values', 'entries'] as const;

export function defineList(Class: { name: string; prototype: object }, iterable: boolean): void {
  const members = {
    get length(): number {
      return itemsOf(this).length();
    },
    item(index: number): unknown {
      return itemAt(itemsOf(this), index >>> 0) ?? null;
    },
    [Symbol.iterator]: Array.prototype.values,
    ...Object.fromEntries(
      iterable ? arrayMethods.map((name) => [name, Array.prototype[name]]) : [],
    ),
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  shapeInterfaces(Class);
  showAs(Class, (list) => Array.from(list));
}

export class NodeList {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }
}

export class HTMLCollection {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  namedItem(name: unknown): unknown {
    return itemsOf(this).named?.(`${name}`) ?? null;
  }
}

defineList(NodeList, true);
defineList(HTMLCollection, false);

export const itemsIn = <Item>(read: () => Item[], show: (item: Item) => unknown): Items => ({
  length: () => read().length,
  at: (index) => show(read()[index]),
});

const nodesIn = (read: () => TreeNode[]): Items => itemsIn(read, (node) => wrap(node));

export const fixedList = (nodes: TreeNode[]): NodeList =>
  indexed(
    new NodeList(internal),
    nodesIn(() => nodes),
  );

/** It walks from the nearer end or the last item read, so that a loop over it takes linear time. */
function childItems(parent: TreeNode, onlyElements: boolean): Items {
  const length = (): number => (onlyElements ? parent.elementCount : parent.childCount);
  const from = (node: TreeNode | null, way: 'next' | 'previous'): TreeNode =>
    (onlyElements ? elementFrom(node, way) : node) as TreeNode;
  let [version, position] = [-1, 0];
  let node: TreeNode;
  function at(index: number): unknown {
    const end = length() - 1;
    if (version !== parent.version || Math.abs(index - position) > Math.min(index, end - index)) {
      position = index <= end / 2 ? 0 : end;
      node = position === 0 ? from(parent.first, 'next') : from(parent.last, 'previous');
      version = parent.version;
    }
    for (; position < index; position++) node = from(node.next, 'next');
    for (; position > index; position--) node = from(node.previous, 'previous');
    return wrap(node);
  }
  return { length, at };
}

function collection(items: Items, all: () => TreeNode[]): HTMLCollection {
  const named = (name: string): unknown =>
    wrap(all().find((node) => ['id', 'name'].some((key) => attributeOf(node, key) === name))) ??
    undefined;
  return indexed(new HTMLCollection(internal), { ...items, named });
}

export const childNodeList = (parent: TreeNode): NodeList =>
  indexed(new NodeList(internal), childItems(parent, false));

export const childCollection = (parent: TreeNode): HTMLCollection =>
  collection(childItems(parent, true), () => childrenOf(parent));

/** The descendants that pass a test, as the tree is at each reading. */
export function liveCollection(root: TreeNode, test: Test): HTMLCollection {
  let version = -1;
  let found: TreeNode[] = [];
  function read(): TreeNode[] {
    if (version !== page.version) found = descendants(root, test);
    version = page.version;
    return found;
  }
  return collection(nodesIn(read), read);
}
