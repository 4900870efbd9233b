// The state of form controls, which follows their markup until a script or a click changes it.
import { setAttribute, touch } from './changes.ts';
import { findById } from './ids.ts';
import {
  asciiLowerCase,
  attributeOf,
  closest,
  descendants,
  firstDescendant,
  hasAttribute,
  isHtml,
  page,
  rootOf,
  type TreeNode,
  textOf,
  words,
} from './tree.ts';

const inputType =
  /^(hidden|search|tel|url|email|password|date|month|week|time|datetime-local|number|range|color|checkbox|radio|file|submit|image|reset|button)$/;

export const isControl = (node: TreeNode): boolean =>
  isHtml(node) && /^(button|input|select|textarea|output|fieldset)$/.test(node.name);
export const isOption = (node: TreeNode): boolean => isHtml(node, 'option');

/** The `type` of an input or a button, and nothing for other nodes. */
export function typeOf(node: TreeNode): string | undefined {
  if (!isHtml(node, 'input') && !isHtml(node, 'button')) return undefined;
  const type = asciiLowerCase(attributeOf(node, 'type') ?? '');
  if (node.name === 'input') return inputType.test(type) ? type : 'text';
  return type === 'reset' || type === 'button' ? type : 'submit';
}

export const isTickable = (node: TreeNode): boolean =>
  typeOf(node) === 'checkbox' || typeOf(node) === 'radio';

export const isDisabled = (node: TreeNode): boolean =>
  isControl(node) &&
  node.name !== 'fieldset' &&
  !!closest(node, (at) => (at === node || isHtml(at, 'fieldset')) && hasAttribute(at, 'disabled'));

function referredTo(node: TreeNode, attribute: string, otherwise: () => TreeNode | null) {
  const id = attributeOf(node, attribute);
  return id === undefined ? otherwise() : findById(rootOf(node), id);
}

export const formOf = (node: TreeNode): TreeNode | null =>
  referredTo(node, 'form', () => closest(node, (at) => isHtml(at, 'form')));

export const controlOf = (label: TreeNode): TreeNode | null =>
  referredTo(label, 'for', () => firstDescendant(label, isControl));

const wantsSelecting = (option: TreeNode): boolean =>
  option.checked ?? hasAttribute(option, 'selected');

/** A select keeps the value that matched no option, to mean that none is selected. */
export function selectedOption(select: TreeNode): TreeNode | undefined {
  const options = descendants(select, isOption);
  if (hasAttribute(select, 'multiple')) return options.find(wantsSelecting);
  const fallback = select.value === undefined ? options : [];
  return (
    options.findLast(wantsSelecting) ?? fallback.find((option) => !hasAttribute(option, 'disabled'))
  );
}

export function selectOption(
  select: TreeNode,
  wanted: (option: TreeNode, index: number) => boolean,
): void {
  const options = descendants(select, isOption);
  const chosen = options.find(wanted);
  for (const option of options) option.checked = option === chosen;
  select.value = chosen ? undefined : '';
  stateChanged(select);
}

function singleSelectOf(option: TreeNode): TreeNode | undefined {
  const select = closest(option, (at) => isHtml(at, 'select'));
  return select && !hasAttribute(select, 'multiple') ? select : undefined;
}

// Chosen once for each state of a select's options, or a long one would take quadratic time.
let lastChoice: { select: TreeNode; version: number; option: TreeNode | undefined } | undefined;

export function isChecked(node: TreeNode): boolean {
  if (!isOption(node)) return isTickable(node) && (node.checked ?? hasAttribute(node, 'checked'));
  const select = singleSelectOf(node);
  if (!select) return wantsSelecting(node);
  if (lastChoice?.select !== select || lastChoice.version !== page.version) {
    lastChoice = { select, version: page.version, option: selectedOption(select) };
  }
  return lastChoice.option === node;
}

/** The radio buttons of which only one can be checked, the given one included. */
export function radioGroup(radio: TreeNode): TreeNode[] {
  const name = attributeOf(radio, 'name');
  if (!name || typeOf(radio) !== 'radio' || !radio.parent) return [radio];
  const form = formOf(radio);
  return descendants(
    rootOf(radio),
    (node) =>
      attributeOf(node, 'name') === name && typeOf(node) === 'radio' && formOf(node) === form,
  );
}

export function setChecked(node: TreeNode, checked: boolean): void {
  const select = isOption(node) && singleSelectOf(node);
  if (checked && select) selectOption(select, (option) => option === node);
  if (checked) for (const other of radioGroup(node)) other.checked = false;
  node.checked = checked;
  stateChanged(node);
}

function stateChanged(node: TreeNode): void {
  page.version++;
  touch(node);
}

/** Whether its value is apart from its `value` attribute. */
const isTypedInto = (node: TreeNode): boolean =>
  isHtml(node, 'textarea') ||
  (isHtml(node, 'input') &&
    !/^(hidden|checkbox|radio|submit|image|reset|button)$/.test(typeOf(node) ?? ''));

export function controlValue(node: TreeNode): string {
  if (node.name === 'select') {
    const option = selectedOption(node);
    return option ? controlValue(option) : '';
  }
  if (node.name === 'textarea') return node.value ?? textOf(node);
  const given = (isTypedInto(node) ? node.value : undefined) ?? attributeOf(node, 'value');
  if (isOption(node)) return given ?? words(textOf(node)).join(' ');
  return given ?? (isTickable(node) ? 'on' : '');
}

export function setValue(node: TreeNode, value: string): void {
  if (node.name === 'select') {
    selectOption(node, (option) => controlValue(option) === value);
  } else if (isTypedInto(node)) {
    node.value = value.replace(/\r\n?|\n/g, node.name === 'input' ? '' : '\n');
    stateChanged(node);
  } else {
    setAttribute(node, 'value', value);
  }
}

export function resetControls(form: TreeNode): void {
  for (const node of descendants(form, (at) => isControl(at) || isOption(at))) {
    node.value = node.checked = undefined;
  }
  stateChanged(form);
}
