// HTMLElement and its subclasses: the attributes that each reflects, and its other members.
import { type Exports, lacking } from '../../library/index.ts';
import { shapeInterfaces } from '../../web/interfaces.ts';
import { parseUrl } from '../site.ts';
import { isFocusable, moveFocus, reset, simulateClick, submit } from './activation.ts';
import { insert, replaceAll, setAttribute, setText } from './changes.ts';
import {
  controlOf,
  controlValue,
  formOf,
  isChecked,
  isControl,
  isOption,
  selectedOption,
  selectOption,
  setChecked,
  setValue,
  typeOf,
} from './controls.ts';
import { Element } from './element.ts';
import { windowHandlers } from './handlers.ts';
import { liveCollection } from './lists.ts';
import { isNode, type Node, nodeOf } from './node.ts';
import { keepsOrder } from './script-elements.ts';
import {
  attributeOf,
  createData,
  createElement,
  descendants,
  hasAttribute,
  isHtml,
  NodeType,
  page,
  TreeNode,
  textOf,
  words,
} from './tree.ts';
import { mixIn, sameObject, textOrEmpty, wrap, wrapperClasses } from './wrappers.ts';

type Property = [get: (node: TreeNode) => unknown, set?: (node: TreeNode, value: Exports) => void];

function define(Class: { prototype: object }, properties: Record<string, Property>): void {
  for (const [name, [get, set]] of Object.entries(properties)) {
    Object.defineProperty(Class.prototype, name, {
      enumerable: true,
      configurable: true,
      get(): unknown {
        return get(nodeOf(this));
      },
      set:
        set &&
        function (this: Node, value: unknown): void {
          set(nodeOf(this), value);
        },
    });
  }
}

const setter = (name: string) => (node: TreeNode, value: unknown) =>
  setAttribute(node, name, `${value}`);
const string = (name: string): Property => [(node) => attributeOf(node, name) ?? '', setter(name)];
const flag = (name: string): Property => [
  (node) => hasAttribute(node, name),
  (node, value) => setAttribute(node, name, value ? '' : undefined),
];
const number = (name: string, usual: (node: TreeNode) => number): Property => [
  (node) => {
    const value = Number.parseFloat(attributeOf(node, name) ?? '');
    return Number.isNaN(value) ? usual(node) : value;
  },
  setter(name),
];
const address = (name: string): Property => [
  (node) => {
    const given = attributeOf(node, name);
    try {
      return given === undefined ? '' : parseUrl(given).href;
    } catch {
      return given;
    }
  },
  setter(name),
];

/** Properties of one kind, each for the attribute of its name. */
const each = (kind: (name: string) => Property, names: string): Record<string, Property> =>
  Object.fromEntries(words(names).map((name) => [name, kind(name.toLowerCase())]));

const text: Property = [textOf, (node, value) => setText(node, `${value}`)];
const checkedness: Property = [isChecked, (node, value) => setChecked(node, !!value)];
const value: Property = [controlValue, (node, given) => setValue(node, textOrEmpty(given))];
const control = {
  ...each(string, 'name'),
  disabled: flag('disabled'),
  form: [(node) => wrap(formOf(node))] as Property,
  value,
};
const typedInto = {
  ...control,
  ...each(string, 'placeholder'),
  ...each(flag, 'readOnly required'),
};
const type: Property = [typeOf, setter('type')];

/** With no layout, the only line breaks are those of `br`. */
const innerText: Property = [
  (root) =>
    descendants(root, (node) => !/^(script|style)$/.test(node.parent?.name ?? ''))
      .map((node) => (isHtml(node, 'br') ? '\n' : node.type === NodeType.text ? node.data : ''))
      .join(''),
  (node, given) => {
    const lines = new TreeNode(NodeType.fragment);
    for (const [index, line] of textOrEmpty(given)
      .split(/\r\n?|\n/)
      .entries()) {
      if (index > 0) insert(createElement('br'), lines);
      if (line) insert(createData(line), lines);
    }
    replaceAll(node, lines);
  },
];

export class HTMLElement extends Element {
  click(): void {
    simulateClick(nodeOf(this), false);
  }

  focus(): void {
    if (isFocusable(nodeOf(this))) moveFocus(nodeOf(this));
  }

  blur(): void {
    if (page.focused === nodeOf(this)) moveFocus(null);
  }
}

define(Element, { id: string('id'), className: string('class') });
define(HTMLElement, {
  ...each(string, 'title lang dir'),
  hidden: flag('hidden'),
  tabIndex: number('tabindex', (node) => (isControl(node) || isHtml(node, 'a') ? 0 : -1)),
  innerText,
});
shapeInterfaces(HTMLElement);
wrapperClasses.set('*', HTMLElement);

export const elementClasses: Record<string, typeof HTMLElement> = { HTMLElement };

function subclass(
  kind: string,
  properties: Record<string, Property> = {},
  names = kind.toLowerCase(),
): typeof HTMLElement {
  const Class = class extends HTMLElement {};
  Object.defineProperty(Class, 'name', { value: `HTML${kind}Element` });
  define(Class, properties);
  shapeInterfaces(Class);
  for (const name of words(names)) wrapperClasses.set(name, Class);
  elementClasses[Class.name] = Class;
  return Class;
}

for (const kind of words('Html Head Div Span Pre LI BR Style Table IFrame')) subclass(kind);
subclass('Paragraph', {}, 'p');
subclass('Heading', {}, 'h1 h2 h3 h4 h5 h6');
subclass('UList', {}, 'ul');
subclass('OList', {}, 'ol');
subclass('Area', { href: address('href'), ...each(string, 'target rel download alt') }, 'area');
subclass('Anchor', { href: address('href'), ...each(string, 'target rel download'), text }, 'a');
subclass('Image', { src: address('src'), alt: string('alt') }, 'img');
subclass('Template', { content: [(node) => wrap(node.content)] });
subclass('Details', { open: flag('open') });
subclass('Label', { htmlFor: string('for'), control: [(node) => wrap(controlOf(node))] });
subclass('Output', { name: string('name'), value: text });
subclass('Progress', { value: number('value', () => 0), max: number('max', () => 1) });
subclass('FieldSet', { disabled: flag('disabled') });
subclass('Button', { ...control, type });
subclass('TextArea', { ...typedInto, defaultValue: text });
subclass('Option', { value, text, selected: checkedness, disabled: flag('disabled') });
subclass('Input', {
  ...typedInto,
  ...each(string, 'min max step'),
  type,
  checked: checkedness,
  defaultChecked: flag('checked'),
  defaultValue: string('value'),
  valueAsNumber: [(node) => Number.parseFloat(controlValue(node)), value[1]],
});
subclass('Select', {
  ...control,
  multiple: flag('multiple'),
  options: [sameObject((node) => liveCollection(node, isOption))],
  selectedIndex: [
    (node) => descendants(node, isOption).indexOf(selectedOption(node) as TreeNode),
    (node, wanted) => selectOption(node, (_, index) => index === (wanted | 0)),
  ],
});
subclass('Script', {
  src: address('src'),
  type: string('type'),
  ...each(flag, 'defer noModule'),
  text,
  async: [
    (node) => hasAttribute(node, 'async') || (keepsOrder.get(node) ?? node.started) === false,
    (node, isAsync) => {
      keepsOrder.set(node, !isAsync);
      setAttribute(node, 'async', isAsync ? '' : undefined);
    },
  ],
});
subclass(
  'Body',
  Object.fromEntries(
    windowHandlers.map((name): [string, Property] => [
      name,
      [() => Reflect.get(globalThis, name), (_, handler) => Reflect.set(globalThis, name, handler)],
    ]),
  ),
);
mixIn([subclass('Canvas')], { getContext: lacking('Drawing on a canvas') });
mixIn([subclass('Dialog')], {
  show: lacking('dialog.show'),
  showModal: lacking('dialog.showModal'),
});

const elements: Property = [sameObject((form) => liveCollection(form, isControl))];
mixIn([subclass('Form', { name: string('name'), elements })], {
  submit: lacking('form.submit, which leaves the page,'),
  requestSubmit(submitter: unknown = null) {
    submit(nodeOf(this), isNode(submitter) ? nodeOf(submitter) : null);
  },
  reset() {
    reset(nodeOf(this));
  },
});
