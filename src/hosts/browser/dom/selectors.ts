// Selectors, by css-select. It only tests elements: the walks are ours.
import type { Options } from 'css-select';
import { library, SafeMap, SafeWeakMap, unmetered } from '../../library/index.ts';
import { isChecked } from './controls.ts';
import type * as CssSelect from './css-select.ts';
import {
  attributeOf,
  childrenOf,
  contains,
  elementFrom,
  isElement,
  isHtml,
  NodeType,
  page,
  type Test,
  type TreeNode,
  textOf,
} from './tree.ts';
import { failure, type Method } from './wrappers.ts';

const engine = (): typeof CssSelect => library('css-select');

/** Places count from 0, among all the elements and among those of one name. */
interface Family {
  version: number;
  children: TreeNode[];
  places: Map<TreeNode, [all: number, alike: number]>;
  counts: Map<string, number>;
}

const families = new SafeWeakMap<TreeNode, Family>();

function familyOf(parent: TreeNode): Family {
  const known = families.get(parent);
  if (known?.version === parent.version) return known;
  const family: Family = {
    version: parent.version,
    children: childrenOf(parent),
    places: new SafeMap(),
    counts: new SafeMap(),
  };
  for (const child of family.children.filter(isElement)) {
    const alike = family.counts.get(child.name) ?? 0;
    family.places.set(child, [family.places.size, alike]);
    family.counts.set(child.name, alike + 1);
  }
  families.set(parent, family);
  return family;
}

const formulas = new SafeMap<string, (index: number) => boolean>();

// css-select counts the siblings anew for each element, which is quadratic in a long list.
function nth(ofType: boolean, fromEnd: boolean) {
  return (node: TreeNode, given?: string | null): boolean => {
    const formula = given ?? '';
    const fits = formulas.get(formula) ?? engine().nthCheck(formula);
    formulas.set(formula, fits);
    if (!node.parent) return fits(0);
    const { places, counts } = familyOf(node.parent);
    const place = places.get(node)?.[ofType ? 1 : 0] as number;
    const count = ofType ? (counts.get(node.name) as number) : places.size;
    return fits(fromEnd ? count - 1 - place : place);
  };
}

// css-select gives names in lower case, which SVG's are not.
const attributeInAnyCase = (node: TreeNode, lowered: string): string | undefined =>
  isHtml(node)
    ? attributeOf(node, lowered)
    : node.attributes.find(({ name }) => name.toLowerCase() === lowered)?.value;

const options: Options<TreeNode, TreeNode> = {
  relativeSelector: false,
  adapter: {
    isTag: (node): node is TreeNode => isElement(node),
    getAttributeValue: attributeInAnyCase,
    hasAttrib: (node, name) => attributeInAnyCase(node, name) !== undefined,
    getChildren: (node) => familyOf(node).children,
    getName: (node) => (isHtml(node) ? node.name : node.name.toLowerCase()),
    getParent: (node) => node.parent,
    getSiblings: (node) => (node.parent ? familyOf(node.parent).children : [node]),
    prevElementSibling: (node) => elementFrom(node.previous, 'previous'),
    getText: (node) => (node.type === NodeType.comment ? '' : textOf(node)),
    removeSubsets: (nodes) => nodes,
  },
  pseudos: {
    // Its own `:checked` reads the attribute, and only another name can stand for a function.
    checked: ':-checked-now',
    '-checked-now': isChecked,
    focus: (node) => node === page.focused,
    'focus-within': (node) => !!page.focused && contains(node, page.focused),
    'nth-child': nth(false, false),
    'nth-last-child': nth(false, true),
    'nth-of-type': nth(true, false),
    'nth-last-of-type': nth(true, true),
  },
};

/** The test remembers what it has seen, so it is good only until the tree changes. */
export function selectorTest(selector: string, scope: TreeNode, method: Method): Test {
  // The commonest selector is not worth loading the library for.
  if (/^#[a-z][\w-]*$/i.test(selector)) {
    return (node) => attributeOf(node, 'id') === selector.slice(1);
  }
  const { compile } = engine();
  if (!/^\s*($|[>+~])|[>+~,]\s*$/.test(selector)) {
    try {
      const context = isElement(scope) ? scope : undefined;
      return unmetered(() => compile(selector, { ...options, context }));
    } catch {
      // Its message is replaced by Chromium's.
    }
  }
  throw failure(method, 'SyntaxError', `'${selector}' is not a valid selector.`);
}
