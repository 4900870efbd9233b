// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
import { SafeMap, SafeSet } from '../library/index.ts';
import { isNode } from '../native.ts';
import { cloneMessage } from './clone.ts';
import { DOMException } from './dom-exception.ts';
import { defineEventHandler, EventTarget } from './event-target.ts';
import { requireArguments, shapeInterfaces } from './interfaces.ts';
import { End, type Mailbox } from './ports.ts';

const operation = "'postMessage' on 'BroadcastChannel'";
const groups = new SafeMap<string, Set<End>>();

let openMailbox: (channel: BroadcastChannel, end: End) => Mailbox;

export function useBroadcastMailboxes(open: typeof openMailbox): void {
  openMailbox = open;
}

/** Undefined once the channel is closed. */
export let endOfChannel: (channel: object) => End | undefined;

export class BroadcastChannel extends EventTarget {
  readonly #name: string;
  #end: End | undefined = new End();

  static {
    endOfChannel = (channel) => (#end in channel ? channel.#end : undefined);
  }

  constructor(...parameters: [name: unknown]) {
    requireArguments(parameters.length, 'name');
    super();
    const end = this.#end as End;
    this.#name = `${parameters[0]}`;
    end.mailbox = openMailbox(this, end);
    groups.set(this.#name, (groups.get(this.#name) ?? new SafeSet()).add(end));
  }

  get name(): string {
    return this.#name;
  }

  postMessage(...parameters: [message: unknown]): void {
    requireArguments(parameters.length, 'message');
    if (!this.#end) {
      throw new DOMException(
        isNode
          ? 'BroadcastChannel is closed.'
          : `Failed to execute ${operation}: Channel is closed`,
        'InvalidStateError',
      );
    }
    const { data } = cloneMessage(parameters[0], [], operation);
    for (const end of groups.get(this.#name) ?? []) {
      if (end !== this.#end) end.receive(cloneMessage(data, [], operation));
    }
  }

  close(): void {
    const group = groups.get(this.#name);
    if (!this.#end || !group) return;
    this.#end.mailbox?.abandon();
    group.delete(this.#end);
    if (group.size === 0) groups.delete(this.#name);
    this.#end = undefined;
  }
}

defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');
shapeInterfaces(BroadcastChannel);
