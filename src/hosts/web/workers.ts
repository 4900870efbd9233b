// What starting a worker has in common on the two hosts.
import { native } from '../native.ts';
import { type Message, receivePorts, transfer } from './clone.ts';
import { controlEnd, End } from './end.ts';
import type { MessagePort } from './ports.ts';

/** A worker that has been told what to do, and waits to be started. */
export interface Launch {
  /** The parent's end of the channel for errors and the like. It closes when the worker ends. */
  control: End;
  /** The parent's end of the channel for the scripts' own messages. */
  end: End;
  /** Gives the worker's id. */
  start(name: string, memoryLimit?: number): number;
  cancel(): void;
}

/** `orders` is the first message on the control channel. It gains the worker's `port`. */
export function prepareWorker(orders: object, transfers: unknown[]): Launch {
  const [ours, theirs] = native.openChannel();
  const control = new End(ours);
  control.internal = true;
  const [end, far] = native.openChannel().map((remote) => new End(remote));
  // No port is made for the far end here, since Node would close it with a job of its own.
  const port = { [transfer]: () => ({ end: far, leave(): void {} }) };
  Object.setPrototypeOf(port, null);
  const cancel = (): void => {
    end.disentangle();
    far.disentangle();
    control.disentangle();
    native.closeEnd(theirs);
  };
  try {
    control.post({ ...orders, port }, [port, ...transfers], "'postMessage' on 'Worker'");
  } catch (error) {
    cancel();
    throw error;
  }
  const start = (name: string, memoryLimit = 0): number => {
    const id = native.startWorker(name, theirs, memoryLimit);
    if (id !== 0) return id;
    cancel();
    throw new RangeError('Glassloop runs at most 1,024 workers at a time');
  };
  return { control, end, start, cancel };
}

/** In a worker: its end of the control channel, and its orders. */
export function takeOrders<Orders>(): [control: End, orders: Orders & { port: MessagePort }] {
  const control = new End(controlEnd).collect();
  control.internal = true;
  const message: Message = control.messages.shift();
  receivePorts(message);
  return [control, message.data as Orders & { port: MessagePort }];
}
