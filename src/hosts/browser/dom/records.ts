// https://dom.spec.whatwg.org/#queueing-a-mutation-record
import { SafeMap, SafeSet } from '../../library/index.ts';
import { queueCallback, Role } from '../../web/jobs.ts';
import type { TreeNode } from './tree.ts';

export interface Change {
  type: 'childList' | 'attributes' | 'characterData';
  target: TreeNode;
  added?: TreeNode[];
  removed?: TreeNode[];
  previous?: TreeNode | null;
  next?: TreeNode | null;
  name?: string;
  oldValue?: string;
}

export interface Interest {
  childList: boolean;
  attributes: boolean;
  characterData: boolean;
  subtree: boolean;
  attributeOldValue: boolean;
  characterDataOldValue: boolean;
  attributeFilter: string[] | undefined;
}

export interface Registration {
  observer: Observer;
  interest: Interest;
  /** It follows a removed subtree until the next delivery. */
  transient: boolean;
}

let observersMade = 0;
let pending = new SafeSet<Observer>();

export class Observer {
  readonly serial: number = ++observersMade;
  /** A disconnection leaves the nodes alone, so that it need not hold them, and voids these. */
  registrations = new WeakSet<Registration>();
  changes: Change[] = [];
  transients: TreeNode[] = [];
  readonly deliver: () => void;

  constructor(deliver: () => void) {
    this.deliver = deliver;
  }

  register(node: TreeNode, interest: Interest, transient: boolean): void {
    const registration = { observer: this, interest, transient };
    this.registrations.add(registration);
    if (transient) this.transients.push(node);
    else drop(node, (old) => old.observer === this || !isLive(old));
    node.registrations ??= [];
    node.registrations.push(registration);
  }
}

const isLive = (registration: Registration): boolean =>
  registration.observer.registrations.has(registration);

function drop(node: TreeNode, test: (registration: Registration) => boolean): void {
  node.registrations = node.registrations?.filter((registration) => !test(registration));
}

function notifyObservers(): void {
  const observers = [...pending].sort((a, b) => a.serial - b.serial);
  pending = new SafeSet();
  for (const observer of observers) {
    for (const node of observer.transients.splice(0)) {
      drop(node, (old) => old.transient && old.observer === observer);
    }
    if (observer.changes.length > 0) observer.deliver();
  }
}

function activate(observer: Observer): void {
  if (pending.size === 0) queueCallback(notifyObservers, Role.mutation);
  pending.add(observer);
}

/** Without observers, a change need not walk up the tree. */
function eachRegistration(
  node: TreeNode,
  visit: (found: Registration, at: TreeNode) => void,
): void {
  for (let at: TreeNode | null = node; at && observersMade > 0; at = at.parent) {
    if (at.registrations) for (const found of at.registrations) if (isLive(found)) visit(found, at);
  }
}

export function queueRecord(change: Change): void {
  const { type, target, name } = change;
  let wantOldValue: Map<Observer, boolean> | undefined;
  eachRegistration(target, ({ observer, interest }, at) => {
    if (!interest[type] || (at !== target && !interest.subtree)) return;
    if (name !== undefined && interest.attributeFilter?.includes(name) === false) return;
    const wants = interest[type === 'attributes' ? 'attributeOldValue' : 'characterDataOldValue'];
    wantOldValue ??= new SafeMap();
    wantOldValue.set(observer, wants || !!wantOldValue.get(observer));
  });
  wantOldValue?.forEach((wants, observer) => {
    observer.changes.push(wants ? change : { ...change, oldValue: undefined });
    activate(observer);
  });
}

export function keepObserving(removed: TreeNode, parent: TreeNode): void {
  eachRegistration(parent, ({ observer, interest }) => {
    if (!interest.subtree) return;
    const isSame = (old: Registration): boolean => old.interest === interest;
    if (!removed.registrations?.some(isSame)) observer.register(removed, interest, true);
    activate(observer);
  });
}
