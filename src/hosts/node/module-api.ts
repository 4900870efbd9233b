// The members of node:module that loading itself does not use.
import { codes, type Exports, library, path, provide, validators } from '../library/index.ts';
import { nodeFacts } from '../library/stand-ins.ts';
import { type Callback, native } from '../native.ts';
import { fileUrl, hasScheme, isRelative, locateUrl } from '../web/file-urls.ts';
import { builtinName } from './builtins.ts';
import { locateModule, Module, makeRequire } from './commonjs.ts';
import { syncBuiltinESMExports } from './esm.ts';
import { registerHooks } from './module-hooks.ts';
import { ancestors, packageIn, packageOf, splitSpecifier } from './packages.ts';
import { resolveUrl } from './resolve-import.ts';
import { globalPaths, readGlobalPaths } from './resolve-require.ts';

function createRequire(from: Exports): Callback {
  const isUrl =
    typeof from === 'object' ? from?.protocol === 'file:' : `${from}`.startsWith('file:');
  if (!isUrl && !(typeof from === 'string' && path.isAbsolute(from))) {
    throw new codes.ERR_INVALID_ARG_VALUE(
      'filename',
      from,
      'must be a file URL object, file URL string, or absolute path string',
    );
  }
  const place: string = isUrl ? locateUrl(`${from}`).path : from;
  const file = place.endsWith('/') ? `${place}noop.js` : place;
  return makeRequire(locateModule(new Module(file), file));
}

function findPackageJSON(specifier: unknown, base: unknown = path.resolve('noop.js')): unknown {
  const [wanted, from] = [`${specifier}`, `${base}`];
  const referrer = hasScheme(from) ? from : fileUrl(from);
  const name = !isRelative(wanted) && !hasScheme(wanted) && splitSpecifier(wanted)?.name;
  if (name) {
    const found = ancestors(locateUrl(referrer).path)
      .map((folder) => packageIn(path.join(folder, 'node_modules', name)))
      .find(Boolean);
    if (found) return found.file;
  }
  const target = locateUrl(resolveUrl(wanted, referrer, false)).path;
  return packageOf(target.endsWith('/') ? `${target}noop.js` : target)?.file;
}

const compileCacheStatus = { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 };
const nothing = (): void => {};

provide('module', () =>
  Object.assign(Module, {
    Module,
    builtinModules: Object.freeze(nodeFacts.builtins),
    constants: { compileCacheStatus },
    createRequire,
    findPackageJSON,
    globalPaths: [...globalPaths()],
    isBuiltin: (name: string): boolean => builtinName(name) !== undefined,
    registerHooks,
    stripTypeScriptTypes: (text: unknown, options: unknown): string =>
      library('internal/modules/typescript').stripTypeScriptTypes(text, options),
    syncBuiltinESMExports,
    _initPaths(): void {
      Object.assign(Module, { globalPaths: [...readGlobalPaths()] });
    },
    _preloadModules(requests: string[] = []): void {
      for (const request of requests) createRequire(path.resolve('noop.js'))(request);
    },
    _stat: (file: string): number => [-2, 0, 1][native.fileKind(file)],
    // Programs ask for these as hints. Each answers as Node does when the feature is off.
    enableCompileCache: (): object => ({ status: compileCacheStatus.DISABLED }),
    flushCompileCache: nothing,
    getCompileCacheDir: nothing,
    findSourceMap: nothing,
    getSourceMapsSupport: (): object => ({
      enabled: false,
      nodeModules: false,
      generatedCode: false,
    }),
    runMain(file: unknown = library('process').argv[1]): void {
      validators.validateString(file, 'main');
      Module._load(file as string, null, true);
    },
  }),
);
