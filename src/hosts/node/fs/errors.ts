// The errors that Node's C++ makes for files, which differ a little from its JavaScript's.
import { library } from '../../library/index.ts';
import type { Path } from './natives.ts';

export const Errno = {
  EPERM: -1,
  ENOENT: -2,
  EBADF: -9,
  EACCES: -13,
  EBUSY: -16,
  EEXIST: -17,
  ENOTDIR: -20,
  ENFILE: -23,
  EMFILE: -24,
  EFBIG: -27,
  ENOSPC: -28,
  ENOTEMPTY: -39,
  ENOTSUP: -95,
} as const;

export const textOf = (path: Path): string =>
  typeof path === 'string' ? path : library('buffer').Buffer.from(path).toString();

export function codeAndReason(errno: number): [code: string, reason: string] {
  const binding = library('binding:uv');
  return binding.getErrorMap().get(errno) ?? Array(2).fill(binding.getErrorMessage(errno));
}

export function systemError(errno: number, syscall: string, path?: Path, dest?: Path): Error {
  const [code, reason] = codeAndReason(errno);
  const details: Record<string, unknown> = { errno, code, syscall };
  let message = `${code}: ${reason}, ${syscall}`;
  if (path !== undefined) {
    details.path = textOf(path);
    message += ` '${details.path}'`;
  }
  if (dest !== undefined) {
    details.dest = textOf(dest);
    message += ` -> '${details.dest}'`;
  }
  return Object.assign(new Error(message), details);
}

/** What rmSync and cpSync throw. */
export function treeError(errno: number, syscall: string, path: string, separator = ''): Error {
  const [code, reason] = codeAndReason(errno);
  const message = `${code}, ${reason[0].toUpperCase()}${reason.slice(1)}${separator} '${path}'`;
  return Object.assign(new Error(message), { errno: -errno, code, path, syscall });
}

export const codedError = (code: string, message: string, type: ErrorConstructor = Error): Error =>
  Object.assign(new type(message), { code });
