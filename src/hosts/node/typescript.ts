// TypeScript, as Node runs it: the types are replaced by spaces, so that nothing moves.
import { library, provide, unmetered } from '../library/index.ts';

provide('binding:modules', () => ({ getCompileCacheEntry(): void {}, cachedCodeTypes: {} }));

export const isTypeScript = (file: string): boolean => /\.[cm]?ts$/.test(file);

// A CommonJS file that is imported is read for its names, and then again to run.
let last: { file: string; text: string; stripped: string } | undefined;

export function stripTypes(text: string, file: string): string {
  if (last?.file !== file || last.text !== text) {
    const { stripTypeScriptModuleTypes } = library('internal/modules/typescript');
    const named: string = unmetered(() => stripTypeScriptModuleTypes(text, file));
    last = { file, text, stripped: named.slice(0, named.lastIndexOf('\n\n//# sourceURL=')) };
  }
  return last.stripped;
}
