/** The last index below `count` that passes, or -1. Those that pass must all come first. */
export function lastPassing(count: number, passes: (index: number) => boolean): number {
  let [low, high] = [-1, count];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(value, most));
