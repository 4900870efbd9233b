// module.registerHooks, for `require` and `import` alike.
// https://nodejs.org/api/module.html#customization-hooks
import { codes, type Exports, library, unsupported, validators } from '../library/index.ts';
import type { Callback } from '../native.ts';

type Kind = 'resolve' | 'load';
type Loader = 'import' | 'require';

export interface Loaded {
  format: string | undefined;
  source: string;
}

const registered: Partial<Record<Kind, Callback>>[] = [];

export const hasHooks = (kind: Kind): boolean => registered.some((hooks) => hooks[kind]);

export function registerHooks({ resolve, load }: Exports): object {
  if (resolve !== undefined) validators.validateFunction(resolve, 'hooks.resolve');
  if (load !== undefined) validators.validateFunction(load, 'hooks.load');
  const hooks = {
    resolve,
    load,
    deregister(): void {
      if (registered.includes(hooks)) registered.splice(registered.indexOf(hooks), 1);
    },
  };
  registered.push(hooks);
  return Object.freeze(hooks);
}

/** The newest hook is called first. Each may change the subject and the context for the next. */
function callChain(
  kind: Kind,
  loader: Loader,
  subject: string,
  given: object,
  last: Callback,
): Exports {
  const conditions = ['node', loader, 'module-sync'];
  const context = { conditions: [...conditions], importAttributes: {}, ...given };
  const hooks = registered.flatMap((both) => both[kind] ?? []);
  const call = (index: number, value: string): unknown => {
    if (index < 0) {
      if (`${context.conditions}` !== `${conditions}`) throw unsupported('Changing the conditions');
      return last(value, context);
    }
    let passedOn = false;
    const result: Exports = hooks[index](value, context, (next: string, changes: object) => {
      passedOn = true;
      Object.assign(context, changes);
      return call(index - 1, next);
    });
    if (passedOn || result?.shortCircuit) return result;
    throw new codes.ERR_INVALID_RETURN_PROPERTY_VALUE(
      'true',
      kind,
      'shortCircuit',
      result?.shortCircuit,
    );
  };
  return call(hooks.length - 1, subject);
}

/** Gives a URL, as `usual` does. */
export function resolveWithHooks(
  loader: Loader,
  specifier: string,
  parentURL: string | undefined,
  usual: (specifier: string, parentURL: string) => string,
): string {
  const { url } = callChain('resolve', loader, specifier, { parentURL }, (wanted, context) => ({
    url: usual(wanted, context.parentURL),
  }));
  if (typeof url === 'string') return url;
  throw new codes.ERR_INVALID_RETURN_PROPERTY_VALUE('a URL string', 'resolve', 'url', url);
}

export function loadWithHooks(loader: Loader, url: string, usual: (url: string) => Loaded): Loaded {
  const { format, source } = callChain('load', loader, url, { format: undefined }, (wanted) =>
    usual(wanted),
  );
  if (typeof source === 'string') return { format, source };
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer)
    return { format, source: new (library('util').TextDecoder)().decode(source) };
  throw new codes.ERR_INVALID_RETURN_PROPERTY_VALUE(
    'a string, an ArrayBuffer, or a TypedArray',
    'load',
    'source',
    source,
  );
}
