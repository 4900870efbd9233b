// Finds the file that `require` means. https://nodejs.org/api/modules.html#all-together
import { path, process } from '../library/index.ts';
import { isRelative } from '../web/file-urls.ts';
import { isDirectory, isFile, realPath } from '../web/files.ts';
import { builtinName } from './builtins.ts';
import { resolveExport, resolveImport } from './package-maps.ts';
import { ancestors, packageIn, packageOf, splitSpecifier } from './packages.ts';

export function notFound(message: string, fields: object = {}): Error {
  return Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND' }, fields);
}

export function nodeModulePaths(from: string): string[] {
  return ancestors(path.resolve(from))
    .filter((folder) => path.basename(folder) !== 'node_modules')
    .map((folder) => path.join(folder, 'node_modules'));
}

let globalFolders: string[] | undefined;

/** As in Node, a change to NODE_PATH counts only once `Module._initPaths` is called. */
export function readGlobalPaths(): string[] {
  const { NODE_PATH = '', HOME } = process.env;
  const home = HOME
    ? ['.node_modules', '.node_libraries'].map((name) => path.join(HOME, name))
    : [];
  globalFolders = [...NODE_PATH.split(path.delimiter).filter(Boolean), ...home];
  return globalFolders;
}

export const globalPaths = (): string[] => globalFolders ?? readGlobalPaths();

function asFile(base: string, extensions: string[]): string | undefined {
  return ['', ...extensions].map((extension) => base + extension).find(isFile);
}

function asIndex(folder: string, extensions: string[]): string | undefined {
  return extensions.map((extension) => path.join(folder, `index${extension}`)).find(isFile);
}

/** The file that a folder stands for: its package's "main", or its index. */
export function mainOf(folder: string, extensions: string[]): string | undefined {
  const main = packageIn(folder)?.main;
  const named = typeof main === 'string' && main !== '' ? path.resolve(folder, main) : undefined;
  return (
    (named && (asFile(named, extensions) ?? asIndex(named, extensions))) ??
    asIndex(folder, extensions)
  );
}

function asFileOrFolder(request: string, base: string, extensions: string[]): string | undefined {
  const target = path.resolve(base, request);
  const onlyFolder = /(^|\/)\.{0,2}$/.test(request);
  return (
    (onlyFolder ? undefined : asFile(target, extensions)) ??
    (isDirectory(target) ? mainOf(target, extensions) : undefined)
  );
}

function existing(file: string): string {
  if (!isFile(file)) throw notFound(`Cannot find module '${file}'`);
  return file;
}

function inFolders(request: string, folders: string[], extensions: string[]): string | undefined {
  if (path.isAbsolute(request)) return asFileOrFolder(request, '/', extensions);
  const parts = isRelative(request) ? undefined : splitSpecifier(request);
  for (const folder of folders) {
    if (parts && !isDirectory(folder)) continue;
    const owner = parts && packageIn(path.resolve(folder, parts.name));
    if (parts && owner?.exports !== undefined)
      return existing(resolveExport(owner, parts.subpath, 'require', undefined));
    const file = asFileOrFolder(request, folder, extensions);
    if (file) return file;
  }
  return undefined;
}

/** The real path of the file, looked for in `folders`. */
export function findPath(
  request: string,
  folders: string[],
  extensions: string[],
): string | undefined {
  const found = inFolders(request, folders, extensions);
  return found && realPath(found);
}

/**
 * For a request that the package of `parent` answers itself, by its "imports" or its own name: a
 * real path, or the name of a built-in module.
 */
export function resolveOwn(
  request: string,
  parent: string | undefined,
  extensions: string[],
): string | undefined {
  const parts = isRelative(request) ? undefined : splitSpecifier(request);
  const own = parent !== undefined && parts ? packageOf(parent) : undefined;
  if (own?.imports && request[0] === '#') {
    const target = resolveImport(own, request, 'require', parent as string);
    if ('file' in target) return realPath(existing(target.file));
    return (
      builtinName(target.specifier) ??
      resolveOwn(target.specifier, own.file, extensions) ??
      findPath(target.specifier, nodeModulePaths(own.folder), extensions)
    );
  }
  if (!parts || own?.exports === undefined || own.name !== parts.name) return undefined;
  return realPath(existing(resolveExport(own, parts.subpath, 'require', parent)));
}
