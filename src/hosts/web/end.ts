// The ends of channels, whether the other end is in this agent or in another.
import { SafeMap } from '../library/index.ts';
import { native, settings } from '../native.ts';
import {
  cloneMessage,
  copyFrom,
  type Message,
  type Move,
  type Parts,
  pack,
  packAsJson,
  receivePorts,
} from './clone.ts';
import { Fifo } from './fifo.ts';

export interface Mailbox {
  /** A message has joined the end's queue. */
  arrived(): void;
  peerClosed?(): void;
  start?(): void;
  /** The port has been closed. The mailbox disentangles its end, when its host would. */
  close(): void;
  /** The end has been taken away, and nothing more may be delivered. */
  abandon(): void;
}

const remotes = new SafeMap<number, End>();
const none: never[] = [];
const { parse, stringify } = JSON;
let messagesSent = 0;

/** Set by ports.ts: makes the port that will stand for an end from another agent. */
export const arrivals = {} as { port(end: End): Pick<Move, 'copy' | 'arrive'> };

/** A worker's end of the channel to its parent. */
export const controlEnd = 1;

/** One end of a channel. It outlives the port objects that it is transferred between. */
export class End {
  readonly messages: Fifo<Message> = new Fifo();
  /** The other end, if it is in this agent. */
  peer: End | undefined;
  /** Otherwise the number that C++ knows this end by, until either closes. */
  remote = 0;
  mailbox: Mailbox | undefined;
  /** It carries the host's own messages, which a trace leaves out. */
  internal = false;

  constructor(remote = 0) {
    if (remote !== 0) this.#bind(remote);
  }

  #bind(remote: number): void {
    this.peer = undefined;
    this.remote = remote;
    remotes.set(remote, this);
  }

  #unbind(): number {
    const { remote } = this;
    remotes.delete(remote);
    this.remote = 0;
    return remote;
  }

  get entangled(): boolean {
    return this.peer !== undefined || this.remote !== 0;
  }

  post(value: unknown, transfers: unknown[], operation: string): void {
    if (this.remote !== 0) {
      this.#send(value, transfers, operation, false);
      return;
    }
    const message = cloneMessage(value, transfers, operation);
    // A getter in the message may have sent the other end away.
    if (this.remote !== 0) this.#send(message.data, receivePorts(message), operation, false);
    else this.peer?.receive(message);
  }

  #send(value: unknown, transfers: unknown[], operation: string, back: boolean): void {
    const json = back || settings.watch ? undefined : packAsJson(value, transfers);
    if (json !== undefined) {
      native.sendText(this.remote, json);
      return;
    }
    const { hostObjects, moves } = pack(value, transfers, operation);
    const ports = moves.length > 0 ? moves.map((move) => move.end.#ship()) : none;
    if (settings.watch) {
      const id = this.internal ? 0 : settings.agent * 2 ** 32 + ++messagesSent;
      if (id !== 0) settings.watch.message(true, id);
      hostObjects.push(id);
    }
    native.send(this.remote, hostObjects.length > 0 ? stringify(hostObjects) : '', ports, back);
  }

  /** Readies the end to leave this agent, with the messages that wait in it. */
  #ship(): number {
    if (this.remote === 0) {
      const { peer } = this;
      const [ours, theirs] = native.openChannel();
      this.#bind(ours);
      if (peer) peer.#bind(theirs);
      else native.closeEnd(theirs);
    }
    const waiting = Array.from({ length: this.messages.size }, () => this.messages.shift());
    for (const message of waiting.reverse()) {
      this.#send(message.data, receivePorts(message), "'postMessage'", true);
    }
    return this.#unbind();
  }

  receive(message: Message): void {
    this.messages.push(message);
    this.mailbox?.arrived();
  }

  #takeLetter(): Message {
    const extras = native.receive(this.remote);
    try {
      if (typeof extras === 'string') return { data: parse(extras), moves: none };
      return extras ? unpackWith(...extras) : { data: native.unpack(none), moves: none };
    } catch (error) {
      // Reading a value takes more stack than writing it did.
      return { data: error, moves: none, unreadable: true };
    }
  }

  /** Takes in what another agent has sent. */
  collect(): this {
    if (this.remote === 0) return this;
    for (let count = native.countLetters(this.remote); count > 0; count--) {
      this.receive(this.#takeLetter());
    }
    if (native.isDrained(this.remote)) {
      this.disentangle();
      this.mailbox?.peerClosed?.();
    }
    return this;
  }

  disentangle(): void {
    if (this.remote !== 0) native.closeEnd(this.#unbind());
    const { peer } = this;
    if (!peer) return;
    this.peer = peer.peer = undefined;
    peer.mailbox?.peerClosed?.();
  }
}

function unpackWith(described: string, ports: number[]): Message {
  const moves = ports.map((port) => arrivals.port(new End(port).collect()));
  const items: (number | Parts)[] = described ? parse(described) : none;
  const id = settings.watch && (items.pop() as number);
  const hostObjects = items.map((item) =>
    typeof item === 'number' ? moves[item].copy : copyFrom(item),
  );
  return { data: native.unpack(hostObjects), moves, id };
}

/** The hook by which C++ says that an end has news. */
export function collect(remote: number): void {
  remotes.get(remote)?.collect();
}
