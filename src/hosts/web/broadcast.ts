// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
import { SafeMap, SafeSet } from '../library/index.ts';
import { isNode, native } from '../native.ts';
import { cloneMessage, type Message } from './clone.ts';
import { DOMException } from './dom-exception.ts';
import { End, type Mailbox } from './end.ts';
import { defineEventHandler, EventTarget } from './event-target.ts';
import { requireArguments, shapeInterfaces } from './interfaces.ts';

const operation = "'postMessage' on 'BroadcastChannel'";
const groups = new SafeMap<string, Group>();

/** This agent's channels of one name. */
class Group implements Mailbox {
  readonly ends = new SafeSet<End>();
  /** To and from the other agents. */
  readonly link: End;
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
    this.link = new End(native.subscribe(JSON.stringify(name)));
    this.link.mailbox = this;
    groups.set(name, this);
  }

  share(message: Message, sender?: End): void {
    for (const end of this.ends) {
      if (end !== sender)
        end.receive({ ...message, data: cloneMessage(message.data, [], operation).data });
    }
  }

  arrived(): void {
    this.share(this.link.messages.shift());
  }

  close(): void {
    this.link.disentangle();
    groups.delete(this.#name);
  }

  abandon = this.close;
}

/** Takes in what other agents have broadcast. */
export function collectBroadcasts(channel: BroadcastChannel): void {
  groups.get(channel.name)?.link.collect();
}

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
    (groups.get(this.#name) ?? new Group(this.#name)).ends.add(end);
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
    const message = cloneMessage(parameters[0], [], operation);
    const group = groups.get(this.#name);
    group?.share(message, this.#end);
    if (group && native.isHeard(group.link.remote)) group.link.post(message.data, [], operation);
  }

  close(): void {
    const group = groups.get(this.#name);
    if (!this.#end || !group) return;
    this.#end.mailbox?.abandon();
    group.ends.delete(this.#end);
    if (group.ends.size === 0) group.close();
    this.#end = undefined;
  }
}

defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');
shapeInterfaces(BroadcastChannel);
