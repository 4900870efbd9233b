// When a page's messages are delivered.
import { type Exports, library } from '../library/index.ts';
import { native } from '../native.ts';
import { useBroadcastMailboxes } from '../web/broadcast.ts';
import { cloneMessage, type Message, receivePorts, transferList } from '../web/clone.ts';
import { DOMException } from '../web/dom-exception.ts';
import type { End, Mailbox } from '../web/end.ts';
import { MessageEvent, messageEvent } from '../web/event.ts';
import { fire } from '../web/event-target.ts';
import { isObject, requireArguments } from '../web/interfaces.ts';
import { usePortMailboxes } from '../web/ports.ts';
import { queueTask, TaskType } from './tasks.ts';

/** A script run here has no server, but behaves as a page that came from this one. */
export const origin = 'http://localhost';

function fireMessage(target: object, message: Message, from = ''): void {
  const ports = receivePorts(message);
  if (message.unreadable) fire(target, new MessageEvent('messageerror'));
  else fire(target, messageEvent(message.data, ports, from));
}

// Departs from the standard, as Chromium does. An idle port queues one task however many messages
// come, and after each delivery queues as many more as it needs. So three messages posted between
// three timers arrive as: message, timer, timer, timer, message, message.
class PortMailbox implements Mailbox {
  readonly #port: object;
  readonly #end: End;
  #started = false;
  #closed = false;
  #tasks = 0;

  constructor(port: object, end: End) {
    this.#port = port;
    this.#end = end;
  }

  arrived(): void {
    if (this.#started && this.#tasks === 0 && this.#end.messages.size > 0) this.#queue();
  }

  start(): void {
    this.#started = true;
    this.arrived();
  }

  close(): void {
    this.abandon();
    this.#end.disentangle();
  }

  abandon(): void {
    this.#closed = true;
  }

  #queue(): void {
    this.#tasks++;
    queueTask(TaskType.portMessage, this.#deliver);
  }

  readonly #deliver = (): void => {
    if (this.#closed) return;
    fireMessage(this.#port, this.#end.messages.shift());
    this.#tasks--;
    while (!this.#closed && this.#tasks < this.#end.messages.size) this.#queue();
  };
}

// A broadcast goes through Chromium's browser process, so a task queued just after it comes first.
// Those that are under way together take the same time, and so keep their order.
const broadcasts = { usualTrip: 0.2, trip: 0, underWay: 0 };

usePortMailboxes((port, end) => new PortMailbox(port, end));

/** Has a worker's messages fire at `target`, from now on. */
export function deliverTo(target: object, end: End): void {
  const mailbox = new PortMailbox(target, end);
  end.mailbox = mailbox;
  mailbox.start();
}

useBroadcastMailboxes((channel, end) => {
  let open = true;
  const deliver = (): void => {
    broadcasts.underWay--;
    const message = end.messages.shift();
    if (open) fireMessage(channel, message, origin);
  };
  const close = (): void => {
    open = false;
  };
  return {
    arrived() {
      if (broadcasts.underWay++ === 0)
        broadcasts.trip = native.hurriesBroadcast() ? 0 : broadcasts.usualTrip;
      queueTask(TaskType.postedMessage, deliver, broadcasts.trip);
    },
    close,
    abandon: close,
  };
});

function isOurOrigin(target: string): boolean {
  if (target === '*' || target === '/') return true;
  const url = library('internal/url').URL.parse(target);
  if (url) return url.origin === origin;
  throw new DOMException(
    `Failed to execute 'postMessage' on 'Window': Invalid target origin '${target}' in a call to 'postMessage'.`,
    'SyntaxError',
  );
}

export function postMessage(
  ...parameters: [message: unknown, options?: Exports, transfer?: unknown]
): void {
  requireArguments(parameters.length, 'message');
  const [message, second, transfer] = parameters;
  const hasOptions =
    parameters.length < 3 && (isObject(second) || second === undefined || second === null);
  const options = hasOptions ? second : { targetOrigin: `${second}`, transfer };
  const clone = cloneMessage(message, transferList(options, false), "'postMessage' on 'Window'");
  const { targetOrigin = '/' } = options ?? {};
  if (!isOurOrigin(`${targetOrigin}`)) return;
  queueTask(TaskType.postedMessage, () =>
    fire(globalThis, messageEvent(clone.data, receivePorts(clone), origin, globalThis)),
  );
}
