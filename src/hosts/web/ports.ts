// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
// A message is cloned when it is posted, and waits at the receiving end. When it is delivered is
// the host's business, which a Mailbox stands for.
import { process } from '../library/index.ts';
import { isNode } from '../native.ts';
import { cloneMessage, type Move, type Transferable, transfer, transferList } from './clone.ts';
import { DOMException } from './dom-exception.ts';
import { arrivals, End, type Mailbox } from './end.ts';
import { defineEventHandler, EventTarget } from './event-target.ts';
import {
  internal,
  refuseConstruction,
  requireArguments,
  shapeInterfaces,
  showAs,
} from './interfaces.ts';

let openMailbox: (port: MessagePort, end: End) => Mailbox;

export function usePortMailboxes(open: typeof openMailbox): void {
  openMailbox = open;
}

let attach: (port: MessagePort, end: End) => MessagePort;
/** Undefined once the port is closed or transferred. */
export let endOf: (port: object) => End | undefined;

export class MessagePort extends EventTarget implements Transferable {
  #end: End | undefined;

  static {
    attach = (port, end) => {
      port.#end = end;
      end.mailbox = openMailbox(port, end);
      return port;
    };
    endOf = (port) => (#end in port ? port.#end : undefined);
  }

  constructor(key: unknown = undefined) {
    refuseConstruction(key);
    super();
  }

  postMessage(...parameters: [message: unknown, options?: unknown]): void {
    requireArguments(parameters.length, 'message');
    const transfers = transferList(parameters[1]);
    const operation = "'postMessage' on 'MessagePort'";
    // Chromium does not even look at a message that has nowhere to go.
    if (!isNode && !this.#end) return;
    if (transfers.length > 0 && transfers.includes(this)) {
      throw new DOMException(
        isNode
          ? 'Transfer list contains source port'
          : `Failed to execute ${operation}: Port at index ${transfers.indexOf(this)} contains the source port.`,
        'DataCloneError',
      );
    }
    const peer = this.#end?.peer;
    const toItself =
      transfers.length > 0 && !!peer && transfers.some((item) => endOf(item as object) === peer);
    if (this.#end && !toItself) {
      this.#end.post(parameters[0], transfers, operation);
      return;
    }
    cloneMessage(parameters[0], transfers, operation);
    if (!toItself) return;
    if (isNode) {
      process.emitWarning(
        'The target port was posted to itself, and the communication channel was lost',
      );
    }
    this.close();
  }

  start(): void {
    this.#end?.mailbox?.start?.();
  }

  close(): void {
    const end = this.#end;
    this.#end = undefined;
    end?.mailbox?.close();
  }

  [transfer](): Move | undefined {
    const end = this.#end;
    if (!end) return undefined;
    const leave = (): void => {
      end.mailbox?.abandon();
      this.#end = end.mailbox = undefined;
    };
    return { end, leave, ...arrivals.port(end) };
  }
}

export const portFor = (end: End): MessagePort => attach(new MessagePort(internal), end);

arrivals.port = (end) => {
  const copy = new MessagePort(internal);
  return { copy, arrive: () => attach(copy, end) };
};

export class MessageChannel {
  readonly #ports: [MessagePort, MessagePort];

  constructor() {
    const first = new End();
    const second = new End();
    first.peer = second;
    second.peer = first;
    this.#ports = [portFor(first), portFor(second)];
    // Node's are the object's own, so that a clone or an inspection meets them.
    if (isNode) Object.assign(this, { port1: this.#ports[0], port2: this.#ports[1] });
  }

  get port1(): MessagePort {
    return this.#ports[0];
  }
  get port2(): MessagePort {
    return this.#ports[1];
  }
}

// Node starts a port for any listener, which its host sees to.
defineEventHandler(
  MessagePort.prototype,
  'message',
  isNode ? {} : { whenSet: (port) => endOf(port)?.mailbox?.start?.() },
);
defineEventHandler(MessagePort.prototype, 'messageerror');
shapeInterfaces(MessagePort, MessageChannel);
if (isNode)
  for (const name of ['port1', 'port2']) Reflect.deleteProperty(MessageChannel.prototype, name);
showAs(MessageChannel, ['port1', 'port2']);
