// The door to the probes, whose code is loaded only for a run that has them.
import { library, process } from '../library/index.ts';
import { native, settings } from '../native.ts';
import type { Probes } from '../probes/index.ts';
import { console } from './console.ts';

export const probes: { active?: Probes } = {};

export function startProbes(): void {
  const watch = settings.watch?.probes;
  if (!watch) return;
  probes.active = library('probes').start({
    watch,
    native,
    parse: library('internal/deps/acorn/acorn/dist/acorn').parse,
    hostObjects: [globalThis, process, console],
    secrets: settings.environment.map((entry) => entry.slice(entry.indexOf('=') + 1)),
  });
}

export function instrument(text: string, name: string, kind: number): string | undefined {
  return probes.active?.instrument(text, name, kind);
}

/** For a message in which V8 may have quoted a function. */
export const withoutProbes = (text: string): string => probes.active?.correctMessage(text) ?? text;
