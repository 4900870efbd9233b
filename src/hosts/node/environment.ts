import { native, settings } from '../native.ts';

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
  return new Proxy(variables, {
    set(_, name, value) {
      variables[`${name as string}`] = `${value}`;
      return changed(name);
    },
    deleteProperty(_, name) {
      delete variables[name];
      return changed(name);
    },
  });
}
