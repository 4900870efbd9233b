// https://dom.spec.whatwg.org/#interface-event
import { type Exports, inspect } from '../library/index.ts';
import { isNode, native } from '../native.ts';
import {
  comparable,
  defineConstants,
  dictionary,
  requireArguments,
  shapeInterfaces,
  showAs,
} from './interfaces.ts';

export const Phase = { none: 0, capturing: 1, atTarget: 2, bubbling: 3 } as const;

/** What dispatch reads and changes. */
export class EventState {
  type: string;
  bubbles: boolean;
  cancelable: boolean;
  composed: boolean;
  trusted = false;
  canceled = false;
  stopped = false;
  stoppedAtOnce = false;
  passive = false;
  target: object | null = null;
  currentTarget: object | null = null;
  /** These two matter only during dispatch. Without a path, the target has no parent. */
  phase: number = Phase.atTarget;
  path: object[] | undefined;
  readonly timeStamp: number = native.readClock();

  constructor(type: string, init: Exports) {
    this.type = type;
    this.bubbles = !!init.bubbles;
    this.cancelable = !!init.cancelable;
    this.composed = !!init.composed;
  }

  endDispatch(): void {
    this.currentTarget = null;
    this.passive = false;
    this.phase = Phase.atTarget;
    this.path = undefined;
  }
}

export let stateOf: (event: Event) => EventState;
export let isEvent: (value: object) => value is Event;

const noOptions = { bubbles: false, cancelable: false, composed: false };
const { defineProperty } = Object;

export class Event {
  readonly #state: EventState;
  declare [comparable]: string;

  static {
    stateOf = (event) => event.#state;
    isEvent = (value) => #state in value;
  }

  constructor(...parameters: [type: unknown, init?: unknown]) {
    requireArguments(parameters.length, 'type');
    const init = parameters[1];
    this.#state = new EventState(
      `${parameters[0]}`,
      init === undefined ? noOptions : dictionary(init),
    );
    if (isNode) this[comparable] = this.#state.type;
    else defineProperty(this, 'isTrusted', ownIsTrusted);
  }

  get type(): string {
    return this.#state.type;
  }
  get target(): object | null {
    return this.#state.target;
  }
  get srcElement(): object | null {
    return this.#state.target;
  }
  get currentTarget(): object | null {
    return this.#state.currentTarget;
  }
  get eventPhase(): number {
    return this.#state.currentTarget ? this.#state.phase : Phase.none;
  }
  get bubbles(): boolean {
    return this.#state.bubbles;
  }
  get cancelable(): boolean {
    return this.#state.cancelable;
  }
  get composed(): boolean {
    return this.#state.composed;
  }
  get defaultPrevented(): boolean {
    return this.#state.canceled;
  }
  get isTrusted(): boolean {
    return this.#state.trusted;
  }
  get timeStamp(): number {
    return this.#state.timeStamp;
  }

  get returnValue(): boolean {
    return !this.#state.canceled;
  }
  set returnValue(value: boolean) {
    if (!value && !isNode) this.#cancel();
  }

  get cancelBubble(): boolean {
    return this.#state.stopped;
  }
  set cancelBubble(value: boolean) {
    if (value) this.#state.stopped = true;
  }

  composedPath(): object[] {
    const { currentTarget, path } = this.#state;
    return currentTarget ? [...(path ?? [currentTarget])] : [];
  }

  stopPropagation(): void {
    this.#state.stopped = true;
  }

  stopImmediatePropagation(): void {
    this.#state.stopped = this.#state.stoppedAtOnce = true;
  }

  preventDefault(): void {
    this.#cancel();
  }

  initEvent(...parameters: [type: unknown, bubbles?: unknown, cancelable?: unknown]): void {
    initialize(this, parameters);
  }

  #cancel(): void {
    if (this.#state.cancelable && !this.#state.passive) this.#state.canceled = true;
  }
}

// In a browser each event has its own `isTrusted`, which a script cannot redefine.
const ownIsTrusted: PropertyDescriptor = Object.assign(Object.create(null), {
  get: Object.getOwnPropertyDescriptor(Event.prototype, 'isTrusted')?.get,
  enumerable: true,
});

/** The part that the `init` methods share. Returns false during dispatch, when they do nothing. */
export function initialize(event: Event, parameters: unknown[]): boolean {
  const state = stateOf(event);
  if (!isNode) requireArguments(parameters.length, 'type');
  if (state.currentTarget) return false;
  state.type = `${parameters[0]}`;
  state.bubbles = !!parameters[1];
  state.cancelable = !!parameters[2];
  state.trusted = state.canceled = state.stopped = state.stoppedAtOnce = false;
  state.target = null;
  return true;
}

export class CustomEvent extends Event {
  #detail: unknown;

  constructor(...parameters: [type: unknown, init?: Exports]) {
    super(...parameters);
    this.#detail = parameters[1]?.detail ?? null;
  }

  get detail(): unknown {
    return this.#detail;
  }

  initCustomEvent(...parameters: unknown[]): void {
    if (initialize(this, parameters)) this.#detail = parameters[3] ?? null;
  }
}

function requirePort(name: string, value: Exports): void {
  if (value?.[Symbol.toStringTag] === 'MessagePort') return;
  const problem = `Expected eventInitDict.${name} ("${inspect(value)}") to be an instance of MessagePort.`;
  throw new TypeError(`MessageEvent constructor: ${problem}`);
}

/** A message may be `undefined`, which the constructor would turn into `null`. */
export let messageEvent: (
  data: unknown,
  ports: object[],
  origin?: string,
  source?: unknown,
) => MessageEvent;

export class MessageEvent extends Event {
  #data: unknown = null;
  #origin = '';
  #lastEventId = '';
  #source: unknown = null;
  #ports: readonly object[] | undefined;

  static {
    messageEvent = (data, ports, origin = '', source = null) => {
      const event = new MessageEvent('message');
      event.#data = data;
      event.#origin = origin;
      event.#source = source;
      if (ports.length > 0) event.#ports = [...ports];
      return event;
    };
  }

  constructor(...parameters: [type: unknown, init?: Exports]) {
    requireArguments(parameters.length, 'type');
    const init = parameters.length > 1 ? parameters[1] : undefined;
    super(parameters[0], init);
    if (init !== undefined && init !== null) this.#take(init);
  }

  #take({ data = null, origin = '', lastEventId = '', source = null, ports = [] }: Exports): void {
    this.#data = data;
    this.#origin = `${origin}`;
    this.#lastEventId = `${lastEventId}`;
    this.#source = source;
    this.#ports = [...ports];
    if (isNode && source !== null) requirePort('source', source);
    for (let i = 0; i < this.#ports.length; i++) requirePort(`ports[${i}]`, this.#ports[i]);
  }

  get data(): unknown {
    return this.#data;
  }
  get origin(): string {
    return this.#origin;
  }
  get lastEventId(): string {
    return this.#lastEventId;
  }
  get source(): unknown {
    return this.#source;
  }
  get ports(): readonly object[] {
    this.#ports ??= [];
    return Object.freeze(this.#ports);
  }
  /** Always null, as a sender cannot ask for it to be included. */
  get userActivation(): null {
    return null;
  }

  initMessageEvent(...parameters: Exports[]): void {
    if (!initialize(this, parameters)) return;
    const [data, origin, lastEventId, source, ports] = parameters.slice(3);
    this.#take({ data, origin, lastEventId, source, ports });
  }
}

if (isNode) {
  Reflect.deleteProperty(CustomEvent.prototype, 'initCustomEvent');
  Reflect.deleteProperty(MessageEvent.prototype, 'initMessageEvent');
  Reflect.deleteProperty(MessageEvent.prototype, 'userActivation');
} else {
  Reflect.deleteProperty(Event.prototype, 'isTrusted');
}
defineProperty(Event.prototype.initEvent, 'length', { value: 1 });
shapeInterfaces(Event, CustomEvent, MessageEvent);
defineConstants(Event, {
  NONE: Phase.none,
  CAPTURING_PHASE: Phase.capturing,
  AT_TARGET: Phase.atTarget,
  BUBBLING_PHASE: Phase.bubbling,
});
showAs(Event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);
showAs(MessageEvent, ['type', 'data', 'origin', 'ports']);
