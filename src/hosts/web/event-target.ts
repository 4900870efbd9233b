// https://dom.spec.whatwg.org/#interface-eventtarget
import { apply, codes, type Exports, provide, SafeMap, SafeWeakMap } from '../library/index.ts';
import { type Callback, isNode } from '../native.ts';
import { DOMException } from './dom-exception.ts';
import { type Event, type EventState, isEvent, stateOf } from './event.ts';
import { host } from './host.ts';
import {
  dictionary,
  isObject,
  requireArguments,
  shapeInterfaces,
  showAs,
  wrongType,
} from './interfaces.ts';
import { type Listener, Listeners } from './listeners.ts';

/** A method that a subclass may have, which hears the new count of a type's listeners. */
export const listenersChanged: unique symbol = Symbol('listenersChanged');
/** AbortSignal's method that runs steps on abort, and returns a way to take them back. */
export const whenAborted: unique symbol = Symbol('whenAborted');
export const wantsValue: unique symbol = Symbol('wantsValue');
export const unstoppable: unique symbol = Symbol('kResistStopPropagation');
/** A node's method that dispatches an event along its ancestors. */
export const dispatchInTree: unique symbol = Symbol('dispatchInTree');
/** The event whose listener is running, for `window.event`. */
export const dispatching: { event: unknown } = { event: undefined };
const kEvents = Symbol('kEvents');

type Table = Map<string, Listeners>;

// The browser's global object is a target, but was not made by the constructor.
const globalTable: Table = new SafeMap();
export let tableOf: (target: unknown) => Table;
export let isEventTarget: (value: unknown) => boolean;

export class EventTarget {
  #table: Table | undefined;

  static {
    isEventTarget = (value) => isObject(value) && #table in value;
    tableOf = (target) => {
      if (isObject(target) && #table in target) {
        target.#table ??= new SafeMap();
        return target.#table;
      }
      if (isNode) throw new codes.ERR_INVALID_THIS('EventTarget');
      if (target !== globalThis) throw new TypeError('Illegal invocation');
      return globalTable;
    };
  }

  addEventListener(...parameters: [type: unknown, listener: unknown, options?: Exports]): void {
    requireArguments(parameters.length, 'type', 'listener');
    const options = parameters[2];
    listen(
      this ?? globalThis,
      `${parameters[0]}`,
      parameters[1],
      isObject(options) ? options : { capture: options },
    );
  }

  removeEventListener(...parameters: [type: unknown, listener: unknown, options?: Exports]): void {
    requireArguments(parameters.length, 'type', 'listener');
    const options = parameters[2];
    const capture = !!(isObject(options) ? options.capture : options);
    unlisten(this ?? globalThis, `${parameters[0]}`, parameters[1], capture);
  }

  dispatchEvent(...parameters: [event: unknown]): boolean {
    requireArguments(parameters.length, 'event');
    const event = parameters[0];
    if (!isObject(event) || !isEvent(event))
      throw wrongType(
        'event',
        'Event',
        event,
        "Failed to execute 'dispatchEvent' on 'EventTarget': parameter 1",
      );
    const state = stateOf(event);
    if (state.currentTarget) {
      if (isNode) throw new codes.ERR_EVENT_RECURSION(state.type);
      throw new DOMException(
        "Failed to execute 'dispatchEvent' on 'EventTarget': The event is already being dispatched.",
        'InvalidStateError',
      );
    }
    state.trusted = false;
    const target: Exports = this ?? globalThis;
    return target[dispatchInTree]?.(event) ?? deliver(target, state.type, event, event);
  }
}

function remove(target: Exports, type: string, list: Listeners, entry: Listener): void {
  if (entry.removed) return;
  list.remove(entry);
  if (list.size === 0) tableOf(target).delete(type);
  target[listenersChanged]?.(type, list.size);
}

// https://dom.spec.whatwg.org/#default-passive-value
function isPassiveByDefault(target: object, type: string): boolean {
  if (type !== 'touchstart' && type !== 'touchmove' && type !== 'wheel' && type !== 'mousewheel')
    return false;
  const { document } = globalThis as Exports;
  if (isNode || !document) return false;
  return [globalThis, document, document.documentElement, document.body].includes(target);
}

export function listen(target: Exports, type: string, listener: unknown, options: Exports): void {
  const table = tableOf(target);
  const { capture, once, passive, signal } = dictionary(options);
  if (signal !== undefined && !signal?.[whenAborted])
    throw wrongType('options.signal', 'AbortSignal', signal);
  if (listener === null || listener === undefined) return;
  if (!isObject(listener)) throw wrongType('listener', 'EventListener', listener);
  const list = table.get(type) ?? new Listeners();
  if (signal?.aborted || list.find(listener, !!capture)) return;

  const entry: Listener = {
    listener,
    capture: !!capture,
    once: !!once,
    passive: passive === undefined ? isPassiveByDefault(target, type) : !!passive,
    wantsValue: options[wantsValue] === true,
    unstoppable: options[unstoppable] === true,
    serial: 0,
    removed: false,
    previous: undefined,
    next: undefined,
    untie: signal?.[whenAborted](() => remove(target, type, list, entry)),
  };
  list.add(entry);
  table.set(type, list);
  host.listenerAdded?.(target, type, list.size);
  target[listenersChanged]?.(type, list.size);
}

export function unlisten(target: object, type: string, listener: unknown, capture = false): void {
  const list = tableOf(target).get(type);
  const entry = list?.find(listener, capture);
  if (list && entry) remove(target, type, list, entry);
}

function callHandleEvent(this: Exports, event: unknown): unknown {
  const method = this.handleEvent;
  return typeof method === 'function' ? apply(method, this, [event]) : undefined;
}

function call(target: object, entry: Listener, argument: unknown): void {
  const outer = isNode ? undefined : dispatching.event;
  if (!isNode) dispatching.event = argument;
  if (typeof entry.listener === 'function')
    host.callListener(entry.listener as Callback, target, argument);
  else host.callListener(callHandleEvent, entry.listener, argument);
  if (!isNode) dispatching.event = outer;
}

/**
 * Calls one target's listeners in the order they were added: all of them, or those of one phase.
 * `source` is the event, or for Node's ports a function that makes it if a listener needs it.
 */
export function callListeners(
  target: object,
  type: string,
  source: Event | (() => Event),
  value: unknown,
  capture?: boolean,
): EventState | undefined {
  const list = tableOf(target).get(type);
  // A browser leaves out a listener that is added meanwhile; Node runs it if it has not passed it.
  const last = isNode ? Number.POSITIVE_INFINITY : (list?.serial ?? 0);
  let event = typeof source === 'function' ? undefined : source;
  let state = event && stateOf(event);
  if (state) state.currentTarget = target;

  for (
    let entry = list?.next, next: Listener | undefined;
    list && entry && entry.serial <= last;
    entry = next
  ) {
    next = entry.next;
    if (entry.removed || (state?.stoppedAtOnce && !entry.unstoppable)) continue;
    if (capture !== undefined && entry.capture !== capture) continue;
    if (entry.once) remove(target, type, list, entry);
    if (!state && !entry.wantsValue) {
      event = (source as () => Event)();
      state = stateOf(event);
      state.target = state.currentTarget = target;
    }
    if (state) state.passive = entry.passive;
    call(target, entry, entry.wantsValue ? value : event);
  }
  return state;
}

/**
 * Dispatches on a target with no parent, where neither host puts capturing listeners first.
 * Returns false if a listener cancelled the event.
 */
export function deliver(
  target: object,
  type: string,
  source: Event | (() => Event),
  value: unknown,
  shownAs: object = target,
): boolean {
  if (typeof source !== 'function') stateOf(source).target = shownAs;
  const state = callListeners(target, type, source, value);
  state?.endDispatch();
  return !state?.canceled;
}

/** Dispatches an event of the host's own making. A window's `load` is shown as the document's. */
export function fire(target: object, event: Event, shownAs: object = target): boolean {
  stateOf(event).trusted = true;
  return deliver(target, stateOf(event).type, event, event, shownAs);
}

type HandlerCaller = (handler: Callback, target: object, event: Event) => void;

const callHandler: HandlerCaller = (handler, target, event) => {
  const result = apply(handler, target, [event]);
  if (!isNode && result === false) event.preventDefault();
  return result;
};

/**
 * Defines an `onTYPE` property. A handler keeps the place among the listeners that the first one
 * took, until it is set to null.
 */
export function defineEventHandler(
  holder: object,
  type: string,
  { caller = callHandler, whenSet }: { caller?: HandlerCaller; whenSet?: Callback } = {},
): void {
  const slots = new SafeWeakMap<object, { handler: Callback; listener: Callback }>();
  Object.defineProperty(holder, `on${type}`, {
    enumerable: true,
    configurable: true,
    get(): unknown {
      return slots.get(this ?? globalThis)?.handler ?? null;
    },
    set(handler: unknown): void {
      const target: object = this ?? globalThis;
      const slot = slots.get(target);
      // A browser keeps any object, and calls it only if it can.
      if (isNode ? typeof handler !== 'function' : !isObject(handler)) {
        slots.delete(target);
        if (slot) unlisten(target, type, slot.listener);
      } else if (slot) {
        slot.handler = handler as Callback;
      } else {
        const added = {
          handler: handler as Callback,
          listener: (event: Event) =>
            typeof added.handler === 'function' ? caller(added.handler, target, event) : undefined,
        };
        slots.set(target, added);
        listen(target, type, added.listener, {});
      }
      whenSet?.(target);
    },
  });
}

shapeInterfaces(EventTarget);
showAs(EventTarget, []);
Object.defineProperty(EventTarget.prototype, kEvents, {
  get(): Table {
    return tableOf(this);
  },
});
provide('internal/event_target', () => ({
  isEventTarget,
  kEvents,
  kResistStopPropagation: unstoppable,
  kWeakHandler: Symbol('kWeak'),
}));
