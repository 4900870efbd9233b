// hosts/node/computation.hpp
import { getContext, native, type Slot, setContext } from '../native.ts';
import { once } from './jobs.ts';

/** Gives the request in `slot` its body, which runs in the async context of this call. */
export function whenComputed<Outcome>(slot: Slot, done: (outcome: Outcome) => void): void {
  const context = getContext();
  once(slot, () => {
    setContext(context);
    done(native.finishComputing(slot) as Outcome);
  });
}
