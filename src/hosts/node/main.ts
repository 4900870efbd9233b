// The Node host. This runs when the snapshot is made; a run begins at `start`.
import { errors, library, process, validators } from '../library/index.ts';
import { type Hooks, setContext } from '../native.ts';
import { begin, sharedHooks } from '../web/globals.ts';
import { host } from '../web/host.ts';
import { expose } from '../web/interfaces.ts';
import { terminate } from '../web/report.ts';
import { ids, nothing } from './async-ids.ts';
import { timers } from './builtins.ts';
import { runEntry, warnIfStuck } from './entry.ts';
import { importDynamically, importMeta } from './esm.ts';
import { beforeExit, exitNaturally, getExitCode, reportException } from './exit.ts';
import { callListener, listenerAdded } from './listeners.ts';
import './module-api.ts';
import { startLoopClock } from './perf-hooks.ts';
import './test-runner.ts';
import './vm.ts';
import './zlib/binding.ts';
import { Navigator, navigator } from './navigator.ts';
import { startProcess } from './process.ts';
import { promiseRejected, reportRejections } from './rejections.ts';
import { queueMicrotask, runTicks } from './ticks.ts';
import { becomeWorker } from './worker-threads.ts';

const { Buffer, atob, btoa } = library('buffer');
expose({
  ...timers,
  Buffer,
  atob,
  btoa,
  global: globalThis,
  process,
  queueMicrotask,
  Navigator,
  navigator,
});
Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });
Object.defineProperty(Error, 'prepareStackTrace', {
  value: errors.ErrorPrepareStackTrace,
  writable: true,
  configurable: true,
});

host.queueSoon = timers.setImmediate;
host.callListener = callListener;
host.listenerAdded = listenerAdded;
host.startAbortTimer = (steps, delay) => {
  validators.validateUint32(delay, 'delay', false);
  timers.setTimeout(steps, delay).unref();
};

export const hooks: Hooks = {
  ...sharedHooks,
  start(settings) {
    begin(settings);
    if (settings.agent !== 0) becomeWorker();
    startProcess();
    const debug = settings.environment.find((entry) => entry.startsWith('NODE_DEBUG='));
    library('internal/util/debuglog').initializeDebugEnv(debug?.slice('NODE_DEBUG='.length));
    try {
      runEntry();
    } finally {
      ids.running = nothing;
      startLoopClock();
    }
    setContext(undefined);
  },
  runTicks,
  reportRejections,
  reportException,
  promiseRejected,
  importDynamically,
  importMeta,
  beforeExit,
  exit: () => exitNaturally(warnIfStuck()),
  finish: () => terminate(getExitCode() ?? 0),
};
