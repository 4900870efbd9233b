import { native, settings } from '../native.ts';
import { cloneAsRecord } from '../web/clone.ts';
import { probes } from '../web/watch.ts';

type Variables = Record<string | symbol, string | undefined>;

/** process.env, in which every value is a string, and TZ is the time zone of Date. */
export function makeEnvironment(entries: string[]): Variables {
  const variables: Variables = {};
  for (const entry of entries) {
    const split = entry.indexOf('=');
    if (split > 0) variables[entry.slice(0, split)] = entry.slice(split + 1);
  }
  // It would tell node:test that Node's runner started us, and awaits results in V8's wire format.
  delete variables.NODE_TEST_CONTEXT;
  const changed = (name: string | symbol): true => {
    if (name === 'TZ' && settings.agent === 0) native.setTimeZone(variables.TZ);
    return true;
  };
  const set = (_: unknown, name: string | symbol, value: unknown): true => {
    if (name !== '') variables[`${name as string}`] = `${value}`;
    return changed(name);
  };
  const rules = new Proxy<Variables>(variables, {
    set,
    defineProperty(_, name, { get, set: setter, value, writable, enumerable, configurable }) {
      if (writable && enumerable && configurable) return set(_, name, value);
      const message =
        get || setter
          ? "'process.env' does not accept an accessor(getter/setter) descriptor"
          : "'process.env' only accepts a configurable, writable, and enumerable data descriptor";
      throw Object.assign(new TypeError(message), { code: 'ERR_INVALID_OBJECT_DEFINE_PROPERTY' });
    },
    deleteProperty(_, name) {
      delete variables[name];
      return changed(name);
    },
  });
  const environment = native.forwardTo(rules);
  cloneAsRecord(environment);
  probes.active?.hide(environment);
  return environment;
}
