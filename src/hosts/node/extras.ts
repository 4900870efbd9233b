// What few timers and immediates have. The others share one record, which keeps each of them small.
import { getContext } from '../native.ts';

export interface Extras {
  readonly parameters: unknown[] | undefined;
  readonly context: unknown;
  readonly referenced: boolean;
  /** A timer's number, once a script has asked for it. */
  readonly id: number;
}

export const noExtras: Extras = {
  parameters: undefined,
  context: undefined,
  referenced: true,
  id: 0,
};
const unreferenced: Extras = { ...noExtras, referenced: false };

/** With the present async context. */
export function extrasFor(parameters: unknown[] | undefined): Extras {
  const context = getContext();
  if (parameters === undefined && context === undefined) return noExtras;
  return { parameters, context, referenced: true, id: 0 };
}

export function withReference(extras: Extras, referenced: boolean): Extras {
  if (extras === noExtras || extras === unreferenced) return referenced ? noExtras : unreferenced;
  return { ...extras, referenced };
}
