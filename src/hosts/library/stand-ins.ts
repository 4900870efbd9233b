// What the library asks of the parts of Node that we leave out: its command line, tracing, source
// maps and snapshots. Each answers as Node does when the feature is off.
import { native, settings } from '../native.ts';
import { lacking, library, primordials, process, provide } from './loader.ts';

declare const NODE_FACTS: {
  versions: Record<string, string>;
  platform: string;
  arch: string;
  builtins: string[];
  signals: Record<string, number>;
};

/** What the build read from the Node release that we follow. */
export const nodeFacts: typeof NODE_FACTS = NODE_FACTS;

function hrtime(earlier?: [number, number]): [number, number] {
  const since = earlier ? BigInt(earlier[0]) * 1_000_000_000n + BigInt(earlier[1]) : 0n;
  const time = native.readClock(true) - since;
  return [Number(time / 1_000_000_000n), Number(time % 1_000_000_000n)];
}

Object.assign(process, {
  platform: nodeFacts.platform,
  versions: nodeFacts.versions,
  features: {},
  env: {},
  cwd: () => settings.directory,
  hrtime,
});

const nothing = (): void => {};

/** The defaults of Node's command line, where the library needs them. */
export const options: Record<string, unknown> = Object.create(null);

function getOptionValue(name: string): unknown {
  if (name === '--eval') return settings.text ?? '';
  if (!/^--test-(reporter|reporter-destination|(name|skip)-pattern)$/.test(name))
    return options[name];
  const given = settings.nodeOptions.filter((option) => option.startsWith(`${name}=`));
  return given.map((option) => option.slice(name.length + 1));
}

provide('internal/options', () => ({ getOptionValue }));
provide('internal/bootstrap/realm', () => ({
  BuiltinModule: { exists: (id: string) => nodeFacts.builtins.includes(id) },
}));
provide('internal/v8/startup_snapshot', () => ({
  namespace: { isBuildingSnapshot: () => false },
}));
provide('internal/source_map/source_map_cache', () => ({
  getSourceMapsSupport: () => ({ enabled: false }),
  findSourceMap: nothing,
}));
provide('internal/process/per_thread', () => ({ platform: nodeFacts.platform }));
provide('internal/util/trace_sigint', () => ({ setTraceSigInt: lacking('util.setTraceSigInt') }));
provide('binding:timers', () => ({ getLibuvNow: () => Math.floor(native.readClock()) }));
// It wants another realm's RegExp, only so as to leave `RegExp.$1` alone.
provide('vm for internal/util', () => ({ runInNewContext: () => primordials }));
provide('internal/process/permission', () => ({ isEnabled: () => false }));
provide('binding:diagnostics_channel', () => ({ linkNativeChannel: nothing }));

provide('binding:config', () => ({ hasIntl: true }));
// Web streams ask for it. The Node host has the real one.
provide('binding:stream_wrap', () => ({}));
provide('binding:trace_events', () => ({
  getCategoryEnabledBuffer: () => [0],
  trace: nothing,
}));
provide('binding:uv', () => {
  const list: [number, [string, string]][] = library('constants:uv');
  const errors = new Map(list);
  return {
    ...Object.fromEntries(list.map(([code, [name]]) => [`UV_${name}`, code])),
    getErrorMap: () => errors,
    getErrorMessage: (code: number) => errors.get(code)?.[1] ?? `Unknown system error ${code}`,
  };
});
