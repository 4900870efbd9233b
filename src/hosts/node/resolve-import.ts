// Finds the URL that `import` means. https://nodejs.org/api/esm.html#resolution-algorithm
import { codes, path } from '../library/index.ts';
import {
  type FileLocation,
  fileUrl,
  hasScheme,
  isRelative,
  locate,
  locateUrl,
} from '../web/file-urls.ts';
import { isDirectory, isFile, realPath } from '../web/files.ts';
import { builtinName } from './builtins.ts';
import { resolveExport, resolveImport } from './package-maps.ts';
import { ancestors, packageIn, packageOf, splitSpecifier } from './packages.ts';
import { mainOf } from './resolve-require.ts';

const at = (file: string): FileLocation => ({ path: file, suffix: '' });

function inPackages(specifier: string, importer: string): FileLocation | string {
  if (builtinName(specifier) !== undefined) return `node:${specifier}`;
  const parts = splitSpecifier(specifier);
  if (!parts)
    throw new codes.ERR_INVALID_MODULE_SPECIFIER(
      specifier,
      'is not a valid package name',
      importer,
    );
  const { name, subpath } = parts;
  const own = packageOf(importer);
  if (own?.exports !== undefined && own.name === name)
    return at(resolveExport(own, subpath, 'import', importer));

  const folder = ancestors(path.dirname(importer))
    .map((above) => path.join(above, 'node_modules', name))
    .find(isDirectory);
  if (folder === undefined) throw new codes.ERR_MODULE_NOT_FOUND(name, importer, null);
  const owner = packageIn(folder);
  if (owner?.exports !== undefined) return at(resolveExport(owner, subpath, 'import', importer));
  if (subpath !== '.') return locate(subpath, fileUrl(`${folder}/`));
  const main = mainOf(folder, ['.js', '.json', '.node']);
  if (main === undefined)
    throw new codes.ERR_MODULE_NOT_FOUND(path.join(folder, 'index.js'), importer, null);
  return at(main);
}

function find(specifier: string, referrer: string): FileLocation | string {
  if (hasScheme(specifier)) return /^file:/i.test(specifier) ? locateUrl(specifier) : specifier;
  if (!referrer.startsWith('file:')) {
    if (builtinName(specifier) !== undefined) return `node:${specifier}`;
    throw new codes.ERR_UNSUPPORTED_RESOLVE_REQUEST(specifier, referrer);
  }
  if (isRelative(specifier)) return locate(specifier, referrer);
  const importer = locateUrl(referrer).path;
  if (specifier[0] !== '#') return inPackages(specifier, importer);
  const owner = packageOf(importer);
  const target = resolveImport(owner, specifier, 'import', importer);
  return 'file' in target ? at(target.file) : inPackages(target.specifier, owner?.file ?? importer);
}

/** With `mustExist` off, as for import.meta.resolve, a missing file still has a URL. */
export function resolveUrl(specifier: string, referrer: string, mustExist = true): string {
  const found = find(specifier, referrer);
  if (typeof found === 'string') return found;
  const importer = locateUrl(referrer).path;
  if (/%2f|%5c/i.test(specifier.replace(/[?#].*/s, ''))) {
    throw new codes.ERR_INVALID_MODULE_SPECIFIER(
      specifier,
      'must not include encoded "/" or "\\" characters',
      importer,
    );
  }
  if (isFile(found.path)) return fileUrl(realPath(found.path)) + found.suffix;
  const url = fileUrl(found.path) + found.suffix;
  if (!mustExist) return url;
  if (isDirectory(found.path))
    throw new codes.ERR_UNSUPPORTED_DIR_IMPORT(found.path, importer, url);
  throw new codes.ERR_MODULE_NOT_FOUND(found.path, importer, url);
}
