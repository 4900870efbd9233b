// What the user reads when an error reaches the top.
import { inspect, types } from '../library/index.ts';
import { isNode, native, type Origin, settings } from '../native.ts';
import { isDOMException } from './dom-exception.ts';
import { withoutProbes } from './watch.ts';

const browserOnly =
  /^(window|self|document|location|Worker|MutationObserver|HTMLElement|on(message|error|load)|(add|remove)EventListener|postMessage|reportError|scheduler|Task(Controller|Signal)|(request|cancel)(AnimationFrame|IdleCallback))$/;
const nodeOnly =
  /^(process|require|module|exports|global|Buffer|(set|clear)Immediate|__(dir|file)name)$/;
const testGlobals = /^(describe|it|test|suite|expect|jest|vi|(before|after)(Each|All)?)$/;
const notProvided =
  /^(history|alert|localStorage|sessionStorage|indexedDB|customElements|DOMParser|Image|\w+Observer|(HTML|SVG)\w*Element|XMLHttpRequest|WebSocket|CryptoKey|(C|Dec)ompressionStream)$/;

function hint(error: unknown): string {
  const name = error instanceof ReferenceError && /^(\w+) is not defined$/.exec(error.message)?.[1];
  if (!name) return '';
  if (isNode && testGlobals.test(name)) {
    return `\nglassloop: \`${name}\` comes from a test runner. Import it from node:test, or run node_modules/mocha/bin/mocha.js with this file. Jest and Vitest are not supported\n`;
  }
  if (!(isNode ? browserOnly : nodeOnly).test(name)) {
    return notProvided.test(name) ? `\nglassloop: \`${name}\` is not supported by Glassloop\n` : '';
  }
  native.wrongHost();
  const [owner, host] = isNode ? ['a browser', 'browser'] : ['Node', 'node'];
  return `\nglassloop: \`${name}\` belongs to ${owner}. Run with --host ${host}\n`;
}

export const excerpt = (at: Origin): string =>
  native.excerpt(at.file, at.line, at.column, at.endColumn);

function describe(error: unknown): string {
  const text: string = inspect(error, { customInspect: false, depth: 5 });
  // `inspect` brackets an error that has no frames, as one has whose frames were all ours.
  const stack = error instanceof Error ? `${error.stack}` : '';
  return stack && text.startsWith(`[${stack}]`) ? stack + text.slice(stack.length + 2) : text;
}

/** Prints the source line with a caret, and then the error. `label` goes before the error. */
export function printError(label: string, error: unknown, origin: Origin | undefined): void {
  let text: string;
  try {
    const namesItself = types.isNativeError(error) || error instanceof Error;
    text = `${label || (namesItself ? '' : 'Uncaught ')}${describe(error)}\n${hint(error)}`;
  } catch {
    text = `${label || 'Uncaught '}${native.safeToString(error)}\n`;
  }
  const quotesItself = text.startsWith(`${origin?.file}:${origin?.line}\n`);
  native.write(2, origin && !quotesItself ? `${excerpt(origin)}\n${text}` : text);
  native.noteUnhandled(text);
}

/** Tells a trace of an error that reached the top, whether or not a handler then takes it. */
export function noteError(
  rejected: boolean,
  error: unknown,
  origin: () => Origin | undefined,
): void {
  if (!settings.watch) return;
  const text = isDOMException(error)
    ? `${error.name}: ${error.message}`
    : native.safeToString(error);
  settings.watch.error(rejected, withoutProbes(text), origin());
}

/** Ends the run. Nothing after the call runs, not even a `finally` block. */
export function terminate(status: number): never {
  native.exit(status);
  for (;;); // V8 acts on a termination when it next checks for one, as it does in any loop
}

/** Ends a run that cannot begin. */
export function refuse(message: string): never {
  native.refuse(message);
  terminate(1);
}

/** For the entry script: a failure of `read` is no error of the script's, and gets one line. */
export function readOrRefuse<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    refuse((error as Error).message);
  }
}
