// Whatever Node exports can be imported. What we lack says so, by name, when it is called.
// Packages import much that they seldom use, and tools/module-shapes.mts lists it all.
import { type Exports, hasModule, lacking, library, provide, SafeSet } from './loader.ts';
import { nodeFacts } from './stand-ins.ts';

type Shape = 0 | [data: unknown] | { [name: string]: Shape };

function build(name: string, shape: Shape): unknown {
  if (shape === 0) return lacking(name);
  if (Array.isArray(shape)) return shape[0];
  const members = Object.entries(shape).map(([key, part]) => [key, build(`${name}.${key}`, part)]);
  return Object.fromEntries(members);
}

const done = new SafeSet<string>();

/** Gives one of our modules each function that Node's has and it does not. */
export function completed<Module extends object>(id: string, exports: Module): Module {
  if (done.has(id) || !hasModule(`shape:${id}`)) return exports;
  done.add(id);
  for (const [name, shape] of Object.entries(library(`shape:${id}`))) {
    if (shape === 0 && !(name in exports)) Reflect.set(exports, name, lacking(`${id}.${name}`));
  }
  return exports;
}

export const publicModule = (id: string): Exports => completed(id, library(id));

// A later `provide` of the same name takes the place of this one.
for (const id of nodeFacts.builtins.map((name) => name.replace('node:', ''))) {
  if (!hasModule(id)) provide(id, () => build(id, library(`shape:${id}`)));
}
