// The "exports" and "imports" of a package. The libraries for this do not fall through from a
// nested condition, or check targets, as Node does.
// https://nodejs.org/api/esm.html#resolution-algorithm-specification
import { codes, type Exports, path } from '../library/index.ts';
import { isObject } from '../web/interfaces.ts';
import type { Package } from './packages.ts';

export type Condition = 'import' | 'require';

/** A file, or for "imports" possibly the name of another package or of a built-in module. */
export type Target = { file: string } | { specifier: string };

interface Lookup {
  owner: Package;
  condition: Condition;
  /** The file that asks, for messages. */
  importer: string | undefined;
  key: string;
  /** What the `*` of the key stood for. */
  star: string | undefined;
}

const alwaysTrue = ['default', 'node', 'module-sync', 'node-addons'];
const escapes = (subpath: string): boolean =>
  /(^|[/\\])((\.|%2e){1,2}|node_modules)([/\\]|$)/i.test(subpath);

function invalidTarget({ owner, key, importer }: Lookup, target: unknown): Error {
  const shown = isObject(target) ? JSON.stringify(target) : `${target}`;
  return new codes.ERR_INVALID_PACKAGE_TARGET(
    `${owner.folder}/`,
    key,
    shown,
    key[0] === '#',
    importer,
  );
}

function resolveString(lookup: Lookup, target: string): Target {
  const { owner, key, star, importer } = lookup;
  const filled = star === undefined ? target : target.replaceAll('*', () => star);
  if (!target.startsWith('./')) {
    if (key[0] !== '#' || /^(\.\.\/|\/|[a-z][a-z0-9+.-]*:)/i.test(target))
      throw invalidTarget(lookup, target);
    return { specifier: filled };
  }
  if (escapes(target.slice(2))) throw invalidTarget(lookup, target);
  if (star !== undefined && escapes(star)) {
    const reason = `request is not a valid match in pattern "${key}" for the "${key[0] === '#' ? 'imports' : 'exports'}" resolution of ${owner.file}`;
    throw new codes.ERR_INVALID_MODULE_SPECIFIER(
      key.replace('*', () => star),
      reason,
      importer,
    );
  }
  return { file: path.join(owner.folder, filled) };
}

function resolveFallbacks(lookup: Lookup, targets: unknown[]): Target | null | undefined {
  let failure: Exports = targets.length === 0 ? null : undefined;
  for (const target of targets) {
    try {
      const resolved = resolveTarget(lookup, target);
      if (resolved) return resolved;
      if (resolved === null) failure = null;
    } catch (error) {
      if ((error as Exports).code !== 'ERR_INVALID_PACKAGE_TARGET') throw error;
      failure = error;
    }
  }
  if (failure) throw failure;
  return failure;
}

/** Null means that the package forbids the path, and undefined that no condition held. */
function resolveTarget(lookup: Lookup, target: unknown): Target | null | undefined {
  if (target === null) return null;
  if (typeof target === 'string') return resolveString(lookup, target);
  if (Array.isArray(target)) return resolveFallbacks(lookup, target);
  if (!isObject(target)) throw invalidTarget(lookup, target);
  for (const [condition, inner] of Object.entries(target)) {
    if (/^\d+$/.test(condition)) {
      throw new codes.ERR_INVALID_PACKAGE_CONFIG(
        lookup.owner.file,
        lookup.importer,
        '"exports" cannot contain numeric property keys.',
      );
    }
    const holds = condition === lookup.condition || alwaysTrue.includes(condition);
    const resolved = holds ? resolveTarget(lookup, inner) : undefined;
    if (resolved !== undefined) return resolved;
  }
  return undefined;
}

function lookUp(
  map: Exports,
  request: string,
  from: Pick<Lookup, 'owner' | 'condition' | 'importer'>,
): Target | null | undefined {
  if (Object.hasOwn(map, request) && !request.includes('*') && !request.endsWith('/')) {
    return resolveTarget({ ...from, key: request, star: undefined }, map[request]);
  }
  const matches = (key: string): boolean => {
    const [before, after, extra] = key.split('*');
    return (
      after !== undefined &&
      extra === undefined &&
      request.length >= key.length &&
      request.startsWith(before) &&
      request.endsWith(after)
    );
  };
  const [key] = Object.keys(map)
    .filter(matches)
    .sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length);
  if (key === undefined) return undefined;
  const at = key.indexOf('*');
  return resolveTarget(
    { ...from, key, star: request.slice(at, request.length - (key.length - at - 1)) },
    map[key],
  );
}

export function resolveExport(
  owner: Package,
  subpath: string,
  condition: Condition,
  importer: string | undefined,
): string {
  const { exports } = owner;
  const keys = isObject(exports) && !Array.isArray(exports) ? Object.keys(exports) : [''];
  const subpaths = keys.filter((key) => key[0] === '.').length;
  if (subpaths > 0 && subpaths < keys.length) {
    throw new codes.ERR_INVALID_PACKAGE_CONFIG(
      owner.file,
      importer,
      '"exports" cannot mix keys that start with "." and keys that do not.',
    );
  }
  const target = lookUp(subpaths > 0 ? exports : { '.': exports }, subpath, {
    owner,
    condition,
    importer,
  });
  if (target && 'file' in target) return target.file;
  throw new codes.ERR_PACKAGE_PATH_NOT_EXPORTED(`${owner.folder}/`, subpath, importer);
}

export function resolveImport(
  owner: Package | undefined,
  name: string,
  condition: Condition,
  importer: string,
): Target {
  if (name === '#' || name.endsWith('/')) {
    throw new codes.ERR_INVALID_MODULE_SPECIFIER(
      name,
      'is not a valid internal imports specifier name',
      importer,
    );
  }
  const target =
    owner && isObject(owner.imports) && lookUp(owner.imports, name, { owner, condition, importer });
  if (target) return target;
  throw new codes.ERR_PACKAGE_IMPORT_NOT_DEFINED(name, owner && `${owner.folder}/`, importer);
}
