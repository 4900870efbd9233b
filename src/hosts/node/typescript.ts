// TypeScript, as Node runs it: the types are replaced by spaces, so that nothing moves.
import { library, provide, unmetered } from '../library/index.ts';
import { native } from '../native.ts';
import { pinOrigin } from '../web/stack.ts';

provide('binding:modules', () => ({ getCompileCacheEntry(): void {}, cachedCodeTypes: {} }));

export const isTypeScript = (file: string): boolean => /\.[cm]?ts$/.test(file);

function strip(text: string, file: string): string {
  try {
    return library('internal/modules/typescript').stripTypeScriptModuleTypes(text, file);
  } catch (error) {
    // The stack of a syntax error starts with its place.
    const { stack = '' } = error as Error;
    if (stack.startsWith(`${file}:`)) {
      native.setSource(file, text);
      pinOrigin(error, {
        file,
        line: Number.parseInt(stack.slice(file.length + 1), 10),
        column: 0,
      });
    }
    throw error;
  }
}

// A CommonJS file that is imported is read for its names, and then again to run.
let last: { file: string; text: string; stripped: string } | undefined;

export function stripTypes(text: string, file: string): string {
  if (last?.file !== file || last.text !== text) {
    const named = unmetered(() => strip(text, file));
    last = { file, text, stripped: named.slice(0, named.lastIndexOf('\n\n//# sourceURL=')) };
  }
  return last.stripped;
}
