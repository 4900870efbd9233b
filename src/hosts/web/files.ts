// Reading scripts from the World's disk.
import { native } from '../native.ts';

export const FileKind = { missing: 0, file: 1, directory: 2 } as const;

export const isFile = (path: string): boolean => native.fileKind(path) === FileKind.file;
export const isDirectory = (path: string): boolean => native.fileKind(path) === FileKind.directory;

export function realPath(path: string): string {
  const real = native.realPath(path);
  return typeof real === 'string' ? real : path;
}

/** Takes off a byte order mark, and refuses what cannot be UTF-8 source. */
export function checkSource(text: string, name: string): string {
  // UTF-16 starts with a mark that is not UTF-8, or else has a zero byte beside its first letter.
  if (text.slice(0, 4).includes('\0') && /^(\ufffd\ufffd|\0?[\t\n\r -~]\0)/.test(text)) {
    throw new Error(`${name} is saved as UTF-16. Save it as UTF-8`);
  }
  return text[0] === '\ufeff' ? text.slice(1) : text;
}

export function readSource(path: string): string {
  const text = native.readFile(path);
  if (typeof text !== 'string') throw new Error(`cannot read ${path}: ${text.reason}`);
  return checkSource(text, path);
}
