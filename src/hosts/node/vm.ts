// node:vm. A Script is compiled again for each run, which V8's own cache makes cheap.
import {
  codes,
  type Exports,
  provide,
  SafeWeakMap,
  unmetered,
  unsupported,
  validators,
} from '../library/index.ts';
import { native, settings } from '../native.ts';
import { compiling } from '../web/stack.ts';

const ownGlobal = globalThis;
const globals = new SafeWeakMap<object, object>();
const noHolder = Symbol('vm_context_no_contextify');

function checked(options: Exports): Exports {
  if (typeof options === 'string') return { filename: options };
  validators.validateObject(options, 'options');
  for (const name of ['timeout', 'breakOnSigint', 'microtaskMode']) {
    if (options[name]) throw unsupported(`The ${name} option of node:vm`);
  }
  return options;
}

function placeOf(options: Exports, name: string): [name: string, line: number, column: number] {
  const { filename = name, lineOffset = 0, columnOffset = 0 } = checked(options);
  validators.validateString(filename, 'options.filename');
  validators.validateInt32(lineOffset, 'options.lineOffset');
  validators.validateInt32(columnOffset, 'options.columnOffset');
  return [filename, lineOffset, columnOffset];
}

function isContext(object: object): boolean {
  validators.validateObject(object, 'object', validators.kValidateObjectAllowArray);
  return globals.has(object);
}

function globalOf(context: object, name: string): object {
  if (!isContext(context)) throw new codes.ERR_INVALID_ARG_TYPE(name, 'vm.Context', context);
  return globals.get(context) as object;
}

function createContext(holder: object | typeof noHolder = {}, options: Exports = {}): object {
  if (holder !== noHolder && isContext(holder)) return holder;
  const mayEval = checked(options).codeGeneration?.strings !== false;
  const global = unmetered(() => native.makeContext(holder, mayEval));
  const hasOwnMath = holder === noHolder || !Object.hasOwn(holder, 'Math');
  if (settings.seed !== undefined && hasOwnMath) {
    (native.compileInContext(global, 'Math', 'glassloop:vm', 0, 0, true) as Math).random =
      Math.random;
  }
  const context = holder === noHolder ? global : holder;
  globals.set(context, global);
  return context;
}

class Script {
  readonly #text: string;
  readonly #place: ReturnType<typeof placeOf>;

  constructor(text: unknown, options: Exports = {}) {
    this.#text = `${text}`;
    this.#place = placeOf(options, 'evalmachine.<anonymous>');
    unmetered(() =>
      compiling(() => native.compileInContext(ownGlobal, this.#text, ...this.#place, false)),
    );
  }

  #run(global: object, options: unknown): unknown {
    checked(options);
    return native.compileInContext(global, this.#text, ...this.#place, true);
  }

  runInThisContext(options: unknown = {}): unknown {
    return this.#run(ownGlobal, options);
  }

  runInContext(context: object, options: unknown = {}): unknown {
    return this.#run(globalOf(context, 'contextifiedObject'), options);
  }

  runInNewContext(holder?: object, options: Exports = {}): unknown {
    const context = createContext(holder, { codeGeneration: options.contextCodeGeneration });
    return this.runInContext(context, options);
  }

  createCachedData(): never {
    throw unsupported('Script.prototype.createCachedData');
  }
}

function compileFunction(text: string, names: string[] = [], options: Exports = {}): unknown {
  validators.validateString(text, 'code');
  validators.validateStringArray(names, 'params');
  const place = placeOf(options, '');
  const { parsingContext, contextExtensions = [] } = options;
  validators.validateArray(contextExtensions, 'options.contextExtensions');
  const scopes = Array.from(contextExtensions, (scope: object, index) => {
    validators.validateObject(scope, `options.contextExtensions[${index}]`);
    return scope;
  });
  const global = parsingContext ? globalOf(parsingContext, 'options.parsingContext') : ownGlobal;
  return unmetered(() =>
    compiling(() => native.compileInContext(global, text, ...place, [...names], scopes)),
  );
}

provide('vm', () => ({
  Script,
  createContext,
  isContext,
  compileFunction,
  createScript: (text: unknown, options: unknown) => new Script(text, options),
  runInContext: (text: unknown, context: object, options: unknown) =>
    new Script(text, options).runInContext(context, options),
  runInNewContext: (text: unknown, holder: object, options: unknown) =>
    new Script(text, options).runInNewContext(holder, options),
  runInThisContext: (text: unknown, options: unknown) =>
    new Script(text, options).runInThisContext(options),
  constants: Object.freeze({
    USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol('vm_dynamic_import_main_context_default'),
    DONT_CONTEXTIFY: noHolder,
  }),
}));
