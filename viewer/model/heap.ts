// Variables and objects. A step records only the objects that have changed.
import type { LaneReel } from './reel.ts';
import { lastPassing } from './search.ts';

export type Value = string | { ref: number };

/** docs/trace-format.md describes the members. */
export interface HeapObject {
  type: string;
  size?: number;
  items?: Value[];
  entries?: [Value, Value][];
  properties?: [string, Value][];
  state?: string;
  value?: Value;
  name?: string;
  opaque?: boolean;
}

export interface Scope {
  variables: [string, Value][];
  /** What the variables lead to, nearest first. */
  objects: Map<number, HeapObject>;
}

const mostObjects = 24;

export const valuesIn = (object: HeapObject): Value[] => [
  ...(object.items ?? []),
  ...(object.entries?.flat() ?? []),
  ...(object.properties?.map(([, value]) => value) ?? []),
  ...(object.value === undefined ? [] : [object.value]),
];

export class Heap {
  readonly #steps: LaneReel['steps'];
  readonly #texts: string[];
  /** By object, the steps that describe it. */
  readonly #versions = new Map<number, number[]>();

  constructor(steps: LaneReel['steps'], texts: string[]) {
    this.#steps = steps;
    this.#texts = texts;
    steps.heap.forEach((text, step) => {
      if (text === 0) return;
      // Inside a string the quotes would be escaped, so this finds just the keys, without parsing.
      for (const [, id] of texts[text].matchAll(/"(\d+)":\{/g)) {
        const versions = this.#versions.get(+id);
        if (versions) versions.push(step);
        else this.#versions.set(+id, [step]);
      }
    });
  }

  #object(id: number, step: number): HeapObject | undefined {
    const versions = this.#versions.get(id) ?? [];
    const at = versions[lastPassing(versions.length, (index) => versions[index] <= step)];
    return at === undefined ? undefined : JSON.parse(this.#texts[this.#steps.heap[at]])[id];
  }

  /** As it is just before the step's statement runs. */
  scope(step: number): Scope {
    const text = this.#texts[this.#steps.variables[step]];
    const variables = Object.entries<Value>(JSON.parse(text || '{}'));
    const objects = new Map<number, HeapObject>();
    const reached = variables.map(([, value]) => value);
    for (const value of reached) {
      if (typeof value === 'string' || objects.has(value.ref)) continue;
      const object = objects.size < mostObjects ? this.#object(value.ref, step) : undefined;
      if (!object) continue;
      objects.set(value.ref, object);
      reached.push(...valuesIn(object));
    }
    return { variables, objects };
  }
}
