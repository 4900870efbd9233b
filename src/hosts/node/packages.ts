// package.json files. https://nodejs.org/api/packages.html
import { codes, path, SafeMap } from '../library/index.ts';
import { isFile, readSource } from '../web/files.ts';

export interface Package {
  folder: string;
  /** The path of its package.json. */
  file: string;
  name?: unknown;
  main?: unknown;
  type?: unknown;
  exports?: unknown;
  imports?: unknown;
}

const packages = new SafeMap<string, Package | undefined>();

function parse(folder: string): Package | undefined {
  const file = path.join(folder, 'package.json');
  if (!isFile(file)) return undefined;
  try {
    const fields = Object.assign(Object.create(null), JSON.parse(readSource(file)));
    const { name, main, type, exports, imports } = fields;
    return { folder, file, name, main, type, exports: exports ?? undefined, imports };
  } catch (error) {
    throw new codes.ERR_INVALID_PACKAGE_CONFIG(file, undefined, (error as Error).message);
  }
}

export function packageIn(folder: string): Package | undefined {
  if (!packages.has(folder)) packages.set(folder, parse(folder));
  return packages.get(folder);
}

/** The folder and those above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The package that a file belongs to. */
export function packageOf(file: string): Package | undefined {
  for (const folder of ancestors(path.dirname(file))) {
    if (path.basename(folder) === 'node_modules') break;
    const found = packageIn(folder);
    if (found) return found;
  }
  return undefined;
}

/** Splits `@scope/name/sub` into the package's name and `./sub`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } | undefined {
  const [, name, rest = ''] = /^((?:@[^/\\%]+\/)?[^./\\%@][^/\\%]*)(\/.*)?$/.exec(specifier) ?? [];
  return name === undefined ? undefined : { name, subpath: `.${rest}` };
}
