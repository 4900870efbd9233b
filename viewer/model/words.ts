// Small pieces of English.
import type { Host } from './reel.ts';

const numbers = new Intl.NumberFormat('en', { maximumFractionDigits: 3 });

export const withCommas = (value: number): string => numbers.format(value);

export const counted = (count: number, noun: string): string =>
  `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;

/** A name from code, such as `nextTick`, stays as it is. */
export const capitalised = (text: string): string =>
  text.replace(/^[a-z](?![a-z]*[A-Z.])/, (letter) => letter.toUpperCase());

/** "0 ms", "16.7 ms", "1,000 ms", "2.5 min" */
export function duration(milliseconds: number): string {
  if (milliseconds >= 7.2e6) return `${withCommas(+(milliseconds / 3.6e6).toFixed(1))} h`;
  if (milliseconds >= 1.2e5) return `${(milliseconds / 6e4).toFixed(1)} min`;
  return `${withCommas(+milliseconds.toFixed(milliseconds < 100 ? 1 : 0))} ms`;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const hostNames: Record<Host, string> = { browser: 'Browser', node: 'Node' };

/** On one line, and no longer than `most`. */
export function brief(text: string, most: number): string {
  const letters = [
    ...text
      .slice(0, most * 8)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : letters.join('');
}
