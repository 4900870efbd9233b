import { type Exports, library, process } from '../library/index.ts';
import { isNode, native } from '../native.ts';

export type Descriptor = 1 | 2;

/** Where output goes in the end. A Node worker sends it to its parent instead. */
export const outlet = {
  write(descriptor: Descriptor, data: string | Uint8Array): void {
    native.write(descriptor, data);
    if (isNode) native.printed();
  },
};

/** What the console writes to. It is not a stream, since loading those would slow every start. */
export class Sink {
  /** Set by the Node host once a script has `process.stdout`, whose `write` it may replace. */
  stream: Exports;
  readonly #descriptor: Descriptor;
  #isTTY: boolean | undefined;

  constructor(descriptor: Descriptor) {
    this.#descriptor = descriptor;
  }

  get isTTY(): boolean {
    if (this.stream) return !!this.stream.isTTY;
    this.#isTTY ??= native.terminalSize(this.#descriptor) !== undefined;
    return this.#isTTY;
  }

  getColorDepth(): number {
    return library('internal/tty').getColorDepth();
  }

  write(text: string | Uint8Array): void {
    if (this.stream) this.stream.write(text);
    else outlet.write(this.#descriptor, text);
  }
}

export const sinks: Record<Descriptor, Sink> = { 1: new Sink(1), 2: new Sink(2) };
export const console: Exports = library('internal/console/global');

console[library('internal/console/constructor').kBindStreamsLazy]({
  stdout: sinks[1],
  stderr: sinks[2],
});
console._ignoreErrors = false;
library('internal/util/colors'); // later, it would make process.stderr as it loads
// These speak to a debugger, and do nothing on the real hosts when none is attached.
for (const name of ['profile', 'profileEnd', 'timeStamp']) console[name] = (): void => {};

if (!isNode) {
  delete console.Console;
  process.stderr = sinks[2];
  process.emitWarning = (warning: string): void => console.warn(warning);
}
