import type { Slot } from '../../native.ts';

/** FileAction in world/file_operation.hpp, each with what it takes after the file. */
export const Action = {
  /** mode */
  access: 0,
  status: 1,
  linkStatus: 2,
  volumeStatus: 3,
  /** From here to `scanTree`: whether to give names as bytes. */
  readLink: 4,
  realPath: 5,
  list: 6,
  scan: 7,
  scanTree: 8,
  /** flags, mode, limit */
  readText: 9,
  /** flags, mode, limit. Gives the bytes, or for a larger file its descriptor and status. */
  readFile: 10,
  /** data only */
  flush: 11,
  /** flags, mode */
  open: 12,
  close: 13,
  /** These two: data; position, offset, length */
  read: 14,
  write: 15,
  /** size */
  truncate: 16,
  /** mode */
  setMode: 17,
  /** These two: user, group */
  setOwner: 18,
  setLinkOwner: 19,
  /** These two: seconds and nanoseconds of access, then of modification */
  setTimes: 20,
  setLinkTimes: 21,
  /** mode */
  makeDirectory: 22,
  /** whether to give the name as bytes */
  makeTemporaryDirectory: 23,
  removeDirectory: 24,
  unlink: 25,
  /** These three: the other path */
  rename: 26,
  link: 27,
  symlink: 28,
  /** data; flags, mode */
  writeFile: 29,
  /** the other path; flags */
  copyFile: 30,
  /** the other path; flags, copy_option bits */
  copyTree: 31,
  removeTree: 32,
  changeDirectory: 33,
  /** mask, or -1 to leave it */
  umask: 34,
} as const;

export type Path = string | Uint8Array;
export type Operand = Path | ArrayBufferView | ArrayBufferView[] | undefined;
export type Count = number | bigint | undefined;

/** How an action of several system calls fails. */
export interface Failure {
  errno: number;
  syscall: string;
  path: string;
  /** Of a link that could not be copied, and of the one that is in its way. */
  target: string;
  oldTarget: string;
}

/** A negative number is an errno. A listing has each name followed by its S_IFMT bits. */
export type Outcome = number | string | ArrayBuffer | unknown[] | Failure;

type Operands = [
  action: number,
  label: string | undefined,
  file: Path | number,
  other: Operand,
  first: Count,
  second: Count,
  third: Count,
  fourth: Count,
];

/** file_natives.cpp. A status goes into `status`: as doubles, and from the middle as integers. */
export interface FileNatives {
  runFile(...operands: [...Operands, status: ArrayBufferView]): Outcome;
  startFile(...operands: Operands): Slot;
  /** From the request's job. */
  finishFile(request: Slot, status: ArrayBufferView): Outcome;
  /** Blocks for so many milliseconds. */
  block(time: number): void;
  filesWantLabels(): boolean;
  /** Gives the watcher's number, or an errno. A name's bytes come as Latin-1. */
  watchFile(path: Path, listener: (renamed: boolean, name: string) => void): number;
  referenceWatcher(watcher: number, referenced: boolean): void;
  stopWatcher(watcher: number): void;
}
