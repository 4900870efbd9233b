// The native half of Node's `fs`.
import { type Exports, provide, validators } from '../../library/index.ts';
import { descriptorOf, descriptors } from './descriptors.ts';
import {
  decodeName,
  type Encoding,
  mkdir,
  opendir,
  raw,
  readdir,
  readdirRecursive,
} from './directories.ts';
import { codedError, Errno, systemError, textOf } from './errors.ts';
import { FSEvent } from './event-watcher.ts';
import { Action, type Path } from './natives.ts';
import {
  type Call,
  FileType,
  FSReqCallback,
  lastType,
  perform,
  prepare,
  quiet,
  quietStatus,
  type Request,
  status,
  statusFields,
  usePromises,
  usualError,
} from './requests.ts';
import { StatWatcher } from './stat-watcher.ts';
import { CpDirJob, cpSyncCheckPaths, cpSyncCopyDir, rmSync } from './trees.ts';

// Three bits, as `access` and `copyFile` take.
function modeOf(mode: unknown): number {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== 'number')
    throw codedError('ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined', TypeError);
  if (Math.trunc(mode) >= 0 && Math.trunc(mode) <= 7) return mode | 0;
  const range = Number.isFinite(mode) ? ': >= 0 && <= 7' : '';
  throw codedError('ERR_OUT_OF_RANGE', `mode is out of range${range}`, RangeError);
}

const asIs = (path: Exports): Path => path;

/** An action on one file with a few numbers, which come before the request. */
function simple(action: number, syscall: string, count: 0 | 1 | 2, fileOf: Exports = asIs) {
  const call: Call = { action, syscall };
  return (file: unknown, ...rest: Exports[]) =>
    perform(call, rest[count], undefined, fileOf(file), undefined, rest[0], rest[1]);
}

function statusReader(action: number, syscall: string, absent: number[], fileOf: Exports = asIs) {
  const value = (_: unknown, bigint: boolean): unknown =>
    bigint ? status.integers : status.numbers;
  // A promise's reaction can run after another status has been read.
  const copy = (_: unknown, bigint: boolean): unknown => (value(_, bigint) as Float64Array).slice();
  const recover = (errno: number, _: unknown, file: Path): undefined => {
    if (!absent.includes(errno)) throw usualError(syscall, errno, file);
  };
  const [strict, strictCopy] = [value, copy].map((one): Call => ({ action, syscall, value: one }));
  const [lenient, lenientCopy] = [strict, strictCopy].map((call): Call => ({ ...call, recover }));
  return (file: unknown, bigint: unknown, request?: Request, throwIfAbsent?: unknown) => {
    const forPromise = throwIfAbsent === false ? lenientCopy : strictCopy;
    const forOthers = throwIfAbsent === false ? lenient : strict;
    const call = request === usePromises ? forPromise : forOthers;
    return perform(call, request, bigint === true, fileOf(file));
  };
}

function timeSetter(action: number, syscall: string, fileOf: Exports = asIs) {
  const call: Call = { action, syscall };
  // libuv drops what is finer than a microsecond.
  const parts = (time: number): [number, number] => {
    const seconds = Math.trunc(time);
    const nanoseconds = Math.trunc(Math.trunc((time - seconds) * 1e9) / 1000) * 1000;
    return nanoseconds < 0 ? [seconds - 1, nanoseconds + 1e9] : [seconds, nanoseconds];
  };
  return (file: unknown, accessed: number, modified: number, request?: Request) =>
    perform(
      call,
      request,
      undefined,
      fileOf(file),
      undefined,
      ...parts(accessed),
      ...parts(modified),
    );
}

function nameReader(action: number, syscall: string, more?: Partial<Call>) {
  const call: Call = { action, syscall, value: decodeName, ...more };
  return (path: Path, encoding: Encoding, request?: Request) =>
    perform(call, request, encoding, path, undefined, raw(encoding));
}

function between(action: number, syscall: string, name?: string) {
  const call: Call = { action, syscall, name, twoPaths: true };
  return (from: Path, to: Path, request?: Request, flags?: number) =>
    perform(call, request, undefined, from, to, flags);
}

function flusher(syscall: string, dataOnly: number) {
  const call: Call = { action: Action.flush, syscall };
  return (descriptor: unknown, request?: Request) =>
    perform(call, request, undefined, descriptorOf(descriptor), undefined, dataOnly);
}

function makeBinding(): object {
  prepare();
  const access = simple(Action.access, 'access', 1);
  const exists = quiet(Action.access, 'access');
  const symlink = between(Action.symlink, 'symlink');
  const copyFile = between(Action.copyFile, 'copyfile', 'copyFile');
  const stat = statusReader(Action.status, 'stat', [Errno.ENOENT, Errno.ENOTDIR]);
  const unlink = simple(Action.unlink, 'unlink', 0);
  const utimes = timeSetter(Action.setTimes, 'utime');
  return {
    ...descriptors,
    FSReqCallback,
    StatWatcher,
    CpDirJob,
    kUsePromises: usePromises,
    kFsStatsFieldsNumber: statusFields,
    access: (path: Path, mode: unknown, request?: Request) => access(path, modeOf(mode), request),
    existsSync: (path: Path): boolean => perform(exists, undefined, undefined, path) === 0,
    internalModuleStat(path: Path): number {
      const errno = perform(quietStatus, undefined, undefined, path);
      return errno < 0 ? errno : Number(lastType() === FileType.directory);
    },
    stat,
    lstat: statusReader(Action.linkStatus, 'lstat', [Errno.ENOENT]),
    fstat: statusReader(Action.status, 'fstat', [], descriptorOf),
    statfs: statusReader(Action.volumeStatus, 'statfs', []),
    chmod: simple(Action.setMode, 'chmod', 1),
    fchmod: simple(Action.setMode, 'fchmod', 1, descriptorOf),
    chown: simple(Action.setOwner, 'chown', 2),
    fchown: simple(Action.setOwner, 'fchown', 2, descriptorOf),
    lchown: simple(Action.setLinkOwner, 'lchown', 2),
    utimes,
    futimes: timeSetter(Action.setTimes, 'futime', descriptorOf),
    lutimes: timeSetter(Action.setLinkTimes, 'lutime'),
    ftruncate: simple(Action.truncate, 'ftruncate', 1, descriptorOf),
    fsync: flusher('fsync', 0),
    fdatasync: flusher('fdatasync', 1),
    readlink: nameReader(Action.readLink, 'readlink'),
    realpath: nameReader(Action.realPath, 'realpath'),
    mkdtemp: nameReader(Action.makeTemporaryDirectory, 'mkdtemp', {
      recover(errno, _, prefix) {
        throw systemError(errno, 'mkdtemp', `${textOf(prefix)}XXXXXX`);
      },
    }),
    mkdir,
    readdir,
    readdirRecursive,
    rmdir: simple(Action.removeDirectory, 'rmdir', 0),
    unlink,
    rename: between(Action.rename, 'rename'),
    link: between(Action.link, 'link'),
    symlink: (target: Path, path: Path, _type: number, request?: Request) =>
      symlink(target, path, request),
    copyFile: (from: Path, to: Path, mode: unknown, request?: Request) =>
      copyFile(from, to, request, modeOf(mode)),
    rmSync,
    cpSyncCheckPaths,
    cpSyncCopyDir,
    cpSyncOverrideFile(from: Path, to: Path, mode: unknown, keepTimes: boolean): void {
      unlink(to);
      copyFile(from, to, undefined, modeOf(mode));
      if (!keepTimes) return;
      const times = stat(from, false);
      utimes(to, times[10] + times[11] / 1e9, times[12] + times[13] / 1e9);
    },
  };
}

provide('binding:fs', makeBinding);
provide('binding:fs_dir', () => ({ opendir, opendirSync: opendir }));
provide('binding:fs_event_wrap', () => ({ FSEvent }));

const changeDirectory = quiet(Action.changeDirectory, 'chdir');
const setMask: Call = { action: Action.umask, syscall: 'umask', value: (old) => old };

/** Gives zero or an errno. */
export function enterDirectory(path: string): number {
  prepare();
  return perform(changeDirectory, undefined, undefined, path);
}

export function umask(mask?: unknown): number {
  prepare();
  const bits = mask === undefined ? -1 : validators.parseFileMode(mask, 'mask') & 0o777;
  return perform(setMask, undefined, undefined, '', undefined, bits);
}
