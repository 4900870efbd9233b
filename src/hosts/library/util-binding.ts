// The native half of Node's `util`.
import { native } from '../native.ts';
import { defineLazily, type Exports, lacking, markHandled, provide } from './loader.ts';

function symbolsNamed(...names: string[]): Record<string, symbol> {
  return Object.fromEntries(names.map((name) => [name, native.privateSymbol(name)]));
}

export const privateSymbols: Record<string, symbol> = symbolsNamed(
  'arrow_message_private_symbol',
  'decorated_private_symbol',
  'untransferable_object_private_symbol',
);

/** web/stack.ts adds the part that needs the stack. */
export const utilBinding: Exports = {
  constants: { kPending: 0, kRejected: 2, ALL_PROPERTIES: 0, ONLY_ENUMERABLE: 2, SKIP_SYMBOLS: 16 },
  privateSymbols,
  defineLazyProperties: defineLazily,
  getOwnNonIndexProperties: native.ownNonIndexKeys,
  getConstructorName: native.constructorName,
  getPromiseDetails: native.promiseDetails,
  markPromiseAsHandled: markHandled,
  getProxyDetails(value: unknown, withHandler = true): unknown {
    const details = native.proxyDetails(value);
    return withHandler ? details : details?.[0];
  },
  previewEntries(value: unknown, withKind = false): unknown {
    const preview = native.previewEntries(value);
    return withKind ? preview : preview?.[0];
  },
  getSharedArrayBufferGrowable: (buffer: SharedArrayBuffer) => buffer.growable,
  isInsideNodeModules: () => true, // it only ever decides whether to nag about a deprecation
  guessHandleType: () => 4, // a pipe, whose handle refuses any descriptor but standard input's
  parseEnv: lacking('util.parseEnv'),
};
provide('binding:util', () => utilBinding);

/** The same goes for this one. */
export const errorsBinding: Exports = {
  exitCodes: { kGenericUserError: 1 },
  // The library calls it from a tick of its own, where throwing does just that.
  triggerUncaughtException(error: unknown): never {
    throw error;
  },
};
provide('binding:errors', () => errorsBinding);

provide('binding:types', () => {
  const tests: Exports = {};
  native.typeNames().forEach((name, index) => {
    tests[name] = (value: unknown): boolean => native.hasType(value, index);
  });
  tests.isAnyArrayBuffer = (value: unknown): boolean =>
    tests.isArrayBuffer(value) || tests.isSharedArrayBuffer(value);
  tests.isBoxedPrimitive = (value: unknown): boolean =>
    tests.isNumberObject(value) ||
    tests.isStringObject(value) ||
    tests.isBooleanObject(value) ||
    tests.isBigIntObject(value) ||
    tests.isSymbolObject(value);
  return tests;
});
