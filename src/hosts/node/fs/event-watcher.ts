// fs.watch
import { library } from '../../library/index.ts';
import { getContext, native, setContext } from '../../native.ts';
import type { Path } from './natives.ts';

export class FSEvent {
  declare onchange: (errno: number, type: string, name: unknown) => void;
  #id = 0;

  get initialized(): boolean {
    return this.#id > 0;
  }

  start(path: Path, persistent: boolean, _recursive: boolean, encoding?: string): number {
    const context = getContext();
    const id = native.watchFile(path, (renamed, name) => {
      const bytes = library('buffer').Buffer.from(name, 'latin1');
      const decoded = encoding === 'buffer' ? bytes : bytes.toString(encoding ?? 'utf8');
      setContext(context);
      this.onchange(0, renamed ? 'rename' : 'change', decoded);
      setContext(undefined);
    });
    if (id < 0) return id;
    this.#id = id;
    if (persistent) this.ref();
    return 0;
  }

  ref(): void {
    native.referenceWatcher(this.#id, true);
  }

  unref(): void {
    native.referenceWatcher(this.#id, false);
  }

  close(): void {
    native.stopWatcher(this.#id);
    this.#id = 0;
  }
}
