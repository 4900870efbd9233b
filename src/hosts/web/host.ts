// The few things that the shared APIs do differently on each host. Each host's main.ts sets them.
import type { Callback } from '../native.ts';

export interface HostBehaviour {
  /** Calls an event listener, and deals with what it throws. */
  callListener(listener: Callback, target: object, argument: unknown): unknown;
  /** Hears that a target has one more listener. */
  listenerAdded?(target: object, type: string, count: number): void;
  /** Queues the host's own steps: as an immediate on Node, and as a task in a browser. */
  queueSoon(steps: () => void): void;
  /** Starts the timer of AbortSignal.timeout. */
  startAbortTimer(steps: () => void, delay: unknown): void;
}

export const host = {} as HostBehaviour;
