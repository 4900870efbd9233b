// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
import { SafeWeakMap } from '../../library/index.ts';
import { native } from '../../native.ts';
import { Event } from '../../web/event.ts';
import { sourceModule } from '../../web/modules.ts';
import {
  classicScript,
  classicScriptAt,
  importMap,
  isFailedFetch,
  moduleAt,
  report,
  runScript,
  type Script,
  withImports,
} from '../scripts.ts';
import { fetchTime, resolveAddress } from '../site.ts';
import { queueTask, TaskType } from '../tasks.ts';
import { fireAt } from './dispatch.ts';
import { compileInline } from './inline-code.ts';
import { holdLoad } from './lifecycle.ts';
import { attributeOf, hasAttribute, page, type TreeNode, textOf } from './tree.ts';

/** The scripts whose `async` has been set to false. Others that a script inserts are async. */
export const keepsOrder: WeakMap<TreeNode, boolean> = new SafeWeakMap();

const javaScriptType = /^(|(text|application)\/(x-)?(java|ecma)script|text\/(jscript|livescript))$/;

/** A script whose turn has not come. */
export class PendingScript {
  readonly #element: TreeNode;
  readonly #external: boolean;
  #script: Script | undefined;
  #error: unknown;

  /** `offset` is where its text is in the page. */
  constructor(element: TreeNode, isModule: boolean, offset: number) {
    const source = attributeOf(element, 'src');
    this.#element = element;
    this.#external = source !== undefined;
    try {
      this.#script = withImports(
        source === undefined
          ? compileInline<Script>(isModule ? inlineModule : classicScript, textOf(element), offset)
          : (isModule ? moduleAt : classicScriptAt)(resolveAddress(source)),
      );
    } catch (error) {
      this.#error = error;
    }
  }

  /** Calls `steps` in a task, when a server would have sent the script and its imports. */
  whenFetched(steps: () => void, preloaded = false): void {
    const imports = typeof this.#script === 'object' ? this.#script.depth : 0;
    const trips = preloaded ? 0 : imports + (this.#external ? 1 : 0);
    queueTask(TaskType.module, steps, trips * fetchTime);
  }

  run(): void {
    const script = this.#script;
    if (isFailedFetch(this.#error)) {
      native.write(2, `${(this.#error as Error).message}\n`);
      fireAt(this.#element, new Event('error'));
      return;
    }
    const outer = page.currentScript;
    page.currentScript = typeof script === 'object' ? null : this.#element;
    if (script) runScript(script);
    else report(this.#error);
    page.currentScript = outer;
    if (this.#external) fireAt(this.#element, new Event('load'));
  }
}

const inlineModule = (text: string, name: string): Script => sourceModule(name, text);

/** Scripts that run in the order they were added, each once it has arrived. */
export class ScriptQueue {
  readonly #waiting: { script: PendingScript; arrived: boolean }[] = [];
  #whenEmpty: (() => void) | undefined;

  add(script: PendingScript): void {
    const entry = { script, arrived: false };
    this.#waiting.push(entry);
    script.whenFetched(() => {
      entry.arrived = true;
      if (this.#whenEmpty) this.run(this.#whenEmpty);
    });
  }

  /** No script runs before this is called. */
  run(whenEmpty: () => void): void {
    this.#whenEmpty = whenEmpty;
    while (this.#waiting[0]?.arrived) this.#waiting.shift()?.script.run();
    if (this.#waiting.length > 0) return;
    this.#whenEmpty = undefined;
    whenEmpty();
  }
}

export const deferredScripts: ScriptQueue = new ScriptQueue();
const orderedScripts = new ScriptQueue();
let releaseOrdered: (() => void) | undefined;

function runInOrder(script: PendingScript): void {
  orderedScripts.add(script);
  if (releaseOrdered) return;
  const release = holdLoad();
  releaseOrdered = release;
  orderedScripts.run(() => {
    releaseOrdered = undefined;
    release();
  });
}

function runWhenFetched(script: PendingScript): void {
  const release = holdLoad();
  script.whenFetched(() => {
    script.run();
    release();
  });
}

function readImportMap(text: string): void {
  try {
    for (const [key, address] of Object.entries(JSON.parse(text).imports ?? {})) {
      if (!importMap.has(key)) importMap.set(key, `${address}`);
    }
  } catch (error) {
    report(error);
  }
}

/**
 * Runs the script, or arranges for it to run. `offset` is given by the parser alone. Returns the
 * script if the parser must wait for it.
 */
export function prepareScript(element: TreeNode, offset?: number): PendingScript | undefined {
  const fromParser = offset !== undefined;
  const external = hasAttribute(element, 'src');
  if ((element.started && !fromParser) || !element.connected) return undefined;
  const type = (attributeOf(element, 'type') ?? '').trim().toLowerCase();
  const isModule = type === 'module';
  const isClassic = javaScriptType.test(type) && !hasAttribute(element, 'nomodule');
  if ((!external && !textOf(element)) || !(isModule || isClassic || type === 'importmap')) {
    return undefined;
  }
  element.started = true;
  if (type === 'importmap') {
    readImportMap(textOf(element));
    return undefined;
  }

  const script = new PendingScript(element, isModule, offset ?? -1);
  if (isClassic && !external) script.run();
  else if (hasAttribute(element, 'async')) runWhenFetched(script);
  else if (!fromParser) (keepsOrder.get(element) ? runInOrder : runWhenFetched)(script);
  else if (isModule || hasAttribute(element, 'defer')) deferredScripts.add(script);
  else return script;
  return undefined;
}
