// The modules that `require('node:…')` and `import` can reach.
import {
  codes,
  type Exports,
  lacking,
  library,
  process,
  provide,
  validators,
} from '../library/index.ts';
import { publicModule } from '../library/shapes.ts';
import { nodeFacts } from '../library/stand-ins.ts';
import { AbortController, AbortSignal } from '../web/abort.ts';
import { console } from '../web/console.ts';
import { whenAborted } from '../web/event-target.ts';
import { probes } from '../web/watch.ts';
import './async-hooks.ts';
import { ids } from './async-ids.ts';
import './crypto.ts';
import { clearImmediate, setImmediate } from './immediates.ts';
import './internal-timers.ts';
import './net/index.ts';
import './os-binding.ts';
import { queueMicrotask } from './ticks.ts';
import { clearInterval, clearTimeout, setInterval, setTimeout } from './timers.ts';
import { timersPromises } from './timers-promises.ts';
import './worker-threads.ts';

/** Node's name for the module, without `node:`, if it has one of that name. */
export function builtinName(specifier: string): string | undefined {
  const name = specifier.startsWith('node:') ? specifier.slice('node:'.length) : specifier;
  return nodeFacts.builtins.includes(name) || nodeFacts.builtins.includes(specifier)
    ? name
    : undefined;
}

export function loadBuiltin(specifier: string): Exports {
  const name = builtinName(specifier);
  if (name === undefined) throw new codes.ERR_UNKNOWN_BUILTIN_MODULE(specifier);
  ids.tracked ||= name === 'async_hooks';
  const exports = publicModule(name);
  probes.active?.hide(exports);
  return exports;
}

process.getBuiltinModule = (id: string): unknown => {
  validators.validateString(id, 'id');
  return builtinName(id) === undefined ? undefined : loadBuiltin(id);
};

export const timers = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
};

const promisify = library('internal/util').promisify.custom;
Object.defineProperty(setTimeout, promisify, {
  value: timersPromises.setTimeout,
  enumerable: true,
});
Object.defineProperty(setImmediate, promisify, {
  value: timersPromises.setImmediate,
  enumerable: true,
});

// util.aborted
async function aborted(signal: AbortSignal, resource: unknown): Promise<void> {
  if (signal === undefined) throw new codes.ERR_INVALID_ARG_TYPE('signal', 'AbortSignal', signal);
  validators.validateAbortSignal(signal, 'signal');
  validators.validateObject(resource, 'resource', validators.kValidateObjectAllowObjects);
  return signal.aborted
    ? Promise.resolve()
    : new Promise((resolve) => signal[whenAborted](resolve));
}

provide('console', () => console);
provide('process', () => process);
provide('timers', () => ({ ...timers, promises: timersPromises }));
provide('timers/promises', () => timersPromises);
provide('internal/process/task_queues', () => ({ queueMicrotask }));
provide('internal/abort_controller', () => ({
  AbortController,
  AbortSignal,
  aborted,
  transferableAbortSignal: lacking('util.transferableAbortSignal'),
  transferableAbortController: lacking('util.transferableAbortController'),
}));
