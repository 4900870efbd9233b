// MessagePort and BroadcastChannel on Node, where each is a handle of the loop.
import { type Exports, library, validators } from '../library/index.ts';
import { type Callback, getContext, native, setContext } from '../native.ts';
import {
  BroadcastChannel,
  collectBroadcasts,
  endOfChannel,
  useBroadcastMailboxes,
} from '../web/broadcast.ts';
import { receivePorts } from '../web/clone.ts';
import type { End, Mailbox } from '../web/end.ts';
import { CustomEvent, Event, MessageEvent, messageEvent, stateOf } from '../web/event.ts';
import {
  deliver,
  listen,
  listenersChanged,
  tableOf,
  unlisten,
  wantsValue,
} from '../web/event-target.ts';
import { badArgument, isObject, showAs } from '../web/interfaces.ts';
import { type Job, jobs, once, run } from '../web/jobs.ts';
import { endOf, MessagePort, usePortMailboxes } from '../web/ports.ts';

// A script can still take the messages of a port that is closing.
const closing = new WeakMap<object, Handle>();

class Handle implements Mailbox, Job {
  readonly #id = native.openPort();
  readonly #context = getContext();
  readonly #target: Exports;
  readonly #end: End;
  referenced = false;

  constructor(target: object, end: End) {
    this.#target = target;
    this.#end = end;
    for (let i = 0; i < end.messages.size; i++) this.arrived();
  }

  arrived(): void {
    const slot = native.postToPort(this.#id, false);
    if (slot >= 0) jobs[slot] = this;
  }

  peerClosed(): void {
    const slot = native.postToPort(this.#id, true);
    if (slot >= 0) once(slot, () => closePort.call(this.#target));
  }

  start(started = true): void {
    native.setPortStarted(this.#id, started);
  }

  setReferenced(referenced: boolean): void {
    this.referenced = referenced;
    native.setPortReferenced(this.#id, referenced);
  }

  // Until the close phase the other end does not know, and can still post.
  close(): void {
    closing.set(this.#target, this);
    this.#release(() => {
      closing.delete(this.#target);
      this.#end.disentangle();
    });
  }

  abandon(): void {
    this.start(false);
    this.#release();
  }

  #release(whenClosed?: () => void): void {
    native.closePort(this.#id);
    once(native.postClose(), () => {
      whenClosed?.();
      setContext(this.#context);
      if (this.#target instanceof MessagePort)
        deliver(this.#target, 'close', () => trusted(new Event('close')), undefined);
    });
  }

  take(): { message: unknown } | undefined {
    if (this.#end.messages.size === 0) this.#end.collect();
    if (this.#end.messages.size === 0) return undefined;
    native.skipMessage(this.#id);
    const message = this.#end.messages.shift();
    receivePorts(message);
    if (message.unreadable) throw message.data;
    return { message: message.data };
  }

  [run](slot: number): void {
    jobs[slot] = undefined;
    setContext(this.#context);
    const message = this.#end.messages.shift();
    const { data } = message;
    const ports = receivePorts(message);
    if (!message.unreadable) {
      deliver(this.#target, 'message', () => trusted(messageEvent(data, ports)), data);
      return;
    }
    const event = (): Event => trusted(new MessageEvent('messageerror', { data }));
    deliver(this.#target, 'messageerror', event, data);
  }
}

function trusted(event: Event): Event {
  stateOf(event).trusted = true;
  return event;
}

const handleOf = (target: object): Handle | undefined =>
  (endOf(target) ?? endOfChannel(target))?.mailbox as Handle | undefined;

usePortMailboxes((port, end) => {
  const handle = new Handle(port, end);
  if (!end.entangled) handle.peerClosed();
  return handle;
});

useBroadcastMailboxes((channel, end) => {
  const handle = new Handle(channel, end);
  handle.start();
  handle.setReferenced(true);
  return handle;
});

function addMethods(prototype: object, methods: ThisType<Exports>): void {
  for (const key of Reflect.ownKeys(methods)) {
    const value = (methods as Exports)[key];
    Object.defineProperty(prototype, key, {
      value,
      writable: true,
      configurable: true,
      enumerable: typeof key === 'string',
    });
  }
}

const referencing: ThisType<object> = {
  ref(): object {
    handleOf(this)?.setReferenced(true);
    return this;
  },
  unref(): object {
    handleOf(this)?.setReferenced(false);
    return this;
  },
};
addMethods(BroadcastChannel.prototype, referencing);
addMethods(MessagePort.prototype, referencing);

const closePort = MessagePort.prototype.close;
const listening = new WeakSet<object>();

function on(this: object, type: unknown, listener: Callback): object {
  listen(this, `${type}`, listener, { [wantsValue]: true });
  return this;
}

function off(this: object, type: unknown, listener: Callback): object {
  unlisten(this, `${type}`, listener);
  return this;
}

// A port has most of EventEmitter's methods too.
addMethods(MessagePort.prototype, {
  on,
  off,
  addListener: on,
  removeListener: off,
  once(type: unknown, listener: Callback): object {
    listen(this, `${type}`, listener, { [wantsValue]: true, once: true });
    return this;
  },
  emit(type: string, value: unknown): boolean {
    validators.validateString(type, 'type');
    const heard = tableOf(this).has(type);
    deliver(
      this,
      type,
      () =>
        type === 'message' ? messageEvent(value, []) : new CustomEvent(type, { detail: value }),
      value,
    );
    return heard;
  },
  eventNames(): string[] {
    return [...tableOf(this).keys()];
  },
  listenerCount(type: unknown): number {
    return tableOf(this).get(`${type}`)?.size ?? 0;
  },
  removeAllListeners(only: unknown): object {
    for (const [type, list] of tableOf(this)) {
      if (only !== undefined && type !== `${only}`) continue;
      while (list.next) unlisten(this, type, list.next.listener, list.next.capture);
    }
    return this;
  },
  setMaxListeners(count: number): void {
    library('events').setMaxListeners(count, this);
  },
  getMaxListeners(): number {
    return this[library('events').kMaxEventTargetListeners];
  },
  hasRef(): boolean {
    return handleOf(this)?.referenced ?? false;
  },
  close(callback: unknown): void {
    if (typeof callback === 'function') this.once('close', callback);
    closePort.call(this);
  },
  // The first listener for messages starts and references the port, and the last undoes both.
  [listenersChanged](type: string, count: number): void {
    if (type !== 'message' || listening.has(this) === count > 0) return;
    if (count > 0) listening.add(this);
    else listening.delete(this);
    handleOf(this)?.start(count > 0);
    handleOf(this)?.setReferenced(count > 0);
  },
});

showAs(MessagePort, (port) => ({
  active: !!handleOf(port),
  refed: handleOf(port)?.referenced ?? false,
}));
showAs(BroadcastChannel, (channel) => ({ name: channel.name, active: !!handleOf(channel) }));

export function receiveMessageOnPort(port: unknown): object | undefined {
  if (!isObject(port) || !(port instanceof MessagePort || port instanceof BroadcastChannel)) {
    throw badArgument('The "port" argument must be a MessagePort instance');
  }
  if (port instanceof BroadcastChannel) collectBroadcasts(port);
  return (handleOf(port) ?? closing.get(port))?.take();
}
