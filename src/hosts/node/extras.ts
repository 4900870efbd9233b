// What few timers and immediates have. The others share one record, which keeps each of them small.
import { getContext, setContext } from '../native.ts';
import { ids, newAsyncId, nothing } from './async-ids.ts';

export interface Extras {
  readonly parameters: unknown[] | undefined;
  readonly context: unknown;
  readonly referenced: boolean;
  /** A timer's number, once a script has asked for it. */
  readonly id: number;
  /** These two are zero until a script has loaded `async_hooks`. */
  readonly asyncId: number;
  readonly triggerId: number;
}

export const noExtras: Extras = {
  parameters: undefined,
  context: undefined,
  referenced: true,
  id: 0,
  asyncId: 0,
  triggerId: 0,
};
const unreferenced: Extras = { ...noExtras, referenced: false };

/** With the present async context. */
export function extrasFor(parameters: unknown[] | undefined): Extras {
  const context = getContext();
  if (parameters === undefined && context === undefined && !ids.tracked) return noExtras;
  const asyncId = ids.tracked ? newAsyncId() : 0;
  return { parameters, context, referenced: true, id: 0, asyncId, triggerId: ids.running.id };
}

/** Call before the callback, and `leave` after it, whether or not it throws. */
export function enter({ context, asyncId, triggerId }: Extras, resource: object): void {
  setContext(context);
  if (asyncId !== 0) ids.running = { id: asyncId, triggerId, resource };
}

export function leave(): void {
  if (ids.tracked) ids.running = nothing;
}

export function withReference(extras: Extras, referenced: boolean): Extras {
  if (extras === noExtras || extras === unreferenced) return referenced ? noExtras : unreferenced;
  return { ...extras, referenced };
}
