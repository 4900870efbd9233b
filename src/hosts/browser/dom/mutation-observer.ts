// https://dom.spec.whatwg.org/#mutation-observers
import { type Callback, native } from '../../native.ts';
import {
  dictionary,
  internal,
  refuseConstruction,
  shapeInterfaces,
  showAs,
  wrongType,
} from '../../web/interfaces.ts';
import { fixedList, type NodeList } from './lists.ts';
import { type Node, nodeArgument } from './node.ts';
import { type Change, type Interest, Observer } from './records.ts';
import { failedTo, wrap } from './wrappers.ts';

export class MutationRecord {
  readonly #change: Change;
  #added: NodeList | undefined;
  #removed: NodeList | undefined;

  constructor(key: unknown, change: Change) {
    refuseConstruction(key);
    this.#change = change;
  }

  get type(): string {
    return this.#change.type;
  }
  get target(): Node {
    return wrap(this.#change.target);
  }
  get addedNodes(): NodeList {
    this.#added ??= fixedList(this.#change.added ?? []);
    return this.#added;
  }
  get removedNodes(): NodeList {
    this.#removed ??= fixedList(this.#change.removed ?? []);
    return this.#removed;
  }
  get previousSibling(): Node | null {
    return wrap(this.#change.previous);
  }
  get nextSibling(): Node | null {
    return wrap(this.#change.next);
  }
  get attributeName(): string | null {
    return this.#change.name ?? null;
  }
  get attributeNamespace(): null {
    return null;
  }
  get oldValue(): string | null {
    return this.#change.oldValue ?? null;
  }
}

const observe = ['observe', 'MutationObserver'] as const;

function interestOf(options: unknown): Interest {
  const given = dictionary(options);
  const { attributeFilter, attributeOldValue, characterDataOldValue } = given;
  const {
    attributes = attributeFilter !== undefined || attributeOldValue !== undefined,
    characterData = characterDataOldValue !== undefined,
  } = given;
  const refuse = (rule: string): never => {
    throw new TypeError(`${failedTo(observe)} The options object ${rule}.`);
  };
  const needs = (option: string, other: string): never =>
    refuse(`may only set ${option} when '${other}' is true or not present`);
  if (!attributes && attributeOldValue) needs("'attributeOldValue' to true", 'attributes');
  if (!attributes && attributeFilter) needs("'attributeFilter'", 'attributes');
  if (!characterData && characterDataOldValue) {
    needs("'characterDataOldValue' to true", 'characterData');
  }
  if (!attributes && !characterData && !given.childList) {
    refuse("must set at least one of 'attributes', 'characterData', or 'childList' to true");
  }
  return {
    childList: !!given.childList,
    attributes: !!attributes,
    characterData: !!characterData,
    subtree: !!given.subtree,
    attributeOldValue: !!attributeOldValue,
    characterDataOldValue: !!characterDataOldValue,
    attributeFilter: attributeFilter && Array.from(attributeFilter, String),
  };
}

export class MutationObserver {
  readonly #observer: Observer;

  constructor(callback: Callback) {
    if (typeof callback !== 'function') {
      const place = "Failed to construct 'MutationObserver': parameter 1";
      throw wrongType('callback', 'Function', callback, place);
    }
    this.#observer = new Observer(() => native.invoke(callback, this, this.#take(), this));
  }

  observe(target: unknown, options: unknown = undefined): void {
    this.#observer.register(nodeArgument(target, observe), interestOf(options), false);
  }

  disconnect(): void {
    this.#observer.registrations = new WeakSet();
    this.#observer.changes = [];
  }

  takeRecords(): MutationRecord[] {
    return this.#take();
  }

  #take(): MutationRecord[] {
    return this.#observer.changes.splice(0).map((change) => new MutationRecord(internal, change));
  }
}

shapeInterfaces(MutationObserver, MutationRecord);
showAs(MutationRecord, ['type', 'target', 'attributeName', 'oldValue']);
