// Runs the script that the command line named.
import { path } from '../library/index.ts';
import { type Callback, native, settings } from '../native.ts';
import { checkSource, isDirectory, readSource } from '../web/files.ts';
import type { ModuleRecord } from '../web/modules.ts';
import { excerpt, noteError, readOrRefuse, refuse } from '../web/report.ts';
import { originOf } from '../web/stack.ts';
import {
  compileFile,
  declaredFormat,
  loadNew,
  locateModule,
  Module,
  runWrapper,
} from './commonjs.ts';
import { importMain } from './esm.ts';
import { raiseUncaught } from './exit.ts';

const read = <T>(steps: () => T): T => (settings.agent === 0 ? readOrRefuse(steps) : steps());

let awaiting: ModuleRecord | undefined;

// Its body runs in a microtask, which is why a module's promise jobs come before its ticks.
async function runModule(record: ModuleRecord): Promise<void> {
  awaiting = record;
  try {
    await importMain(record);
    awaiting = undefined;
  } catch (error) {
    awaiting = undefined;
    noteError(false, error, () => originOf(error));
    raiseUncaught(error, undefined, true);
  }
}

function runFile(): void {
  const file = Module._findPath(settings.name, [], true) || undefined;
  // A worker that cannot load fails as any module does, and its parent hears of it.
  if (file === undefined && settings.agent !== 0) Module._load(settings.name, null, true);
  if (file === undefined) {
    refuse(
      isDirectory(settings.name)
        ? `${settings.name} is a folder with no script to start from`
        : `cannot find the script ${settings.name}`,
    );
  }
  if (file.endsWith('.json')) {
    Module._load(file, null, true);
    return;
  }
  const compiled = compileFile(
    file,
    read(() => readSource(file)),
    read(() => declaredFormat(file)),
  );
  if (typeof compiled !== 'function') runModule(compiled);
  else loadNew(file, null, true, (module) => runWrapper(locateModule(module, file), compiled));
}

// Text with no file is TypeScript if it is not JavaScript.
function compileText(file: string, text: string): Callback | ModuleRecord {
  try {
    return compileFile(file, text, undefined);
  } catch (error) {
    try {
      return compileFile(file, text, 'typescript');
    } catch {
      throw error;
    }
  }
}

function runText(text: string): void {
  const file = path.join(settings.directory, settings.name);
  const compiled = compileText(
    file,
    read(() => checkSource(text, settings.name)),
  );
  if (typeof compiled !== 'function') runModule(compiled);
  else runWrapper(locateModule(new Module(settings.name), file), compiled);
}

export function runEntry(): void {
  if (settings.text === undefined) runFile();
  else runText(settings.text);
}

/** Whether the entry module is stuck in a top-level await. If it is, says where. */
export function warnIfStuck(): boolean {
  if (!awaiting) return false;
  for (const origin of native.stalledAwaits(awaiting.id)) {
    native.write(2, `Warning: Detected unsettled top-level await at ${excerpt(origin)}`);
  }
  return true;
}
