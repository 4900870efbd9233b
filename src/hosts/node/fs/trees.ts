// The native parts of rm and cp.
import { type Exports, path as paths } from '../../library/index.ts';
import { native } from '../../native.ts';
import { mkdir } from './directories.ts';
import { codedError, Errno, systemError, textOf, treeError } from './errors.ts';
import { Action, type Failure, type Path } from './natives.ts';
import {
  type Call,
  FileType,
  lastType,
  perform,
  quiet,
  quietLinkStatus,
  quietStatus,
  type Request,
  status,
} from './requests.ts';

const removeTree: Call = { ...quiet(Action.removeTree, 'rm'), recover: (failure) => failure.errno };
const passing: number[] = [Errno.EBUSY, Errno.EMFILE, Errno.ENFILE, Errno.ENOTEMPTY, Errno.EPERM];

export function rmSync(path: Path, retries: number, recursive: boolean, delay: number): void {
  if (perform(quietLinkStatus, undefined, undefined, path) === Errno.ENOENT) return;
  if (!recursive && lastType() === FileType.directory)
    throw codedError('ERR_FS_EISDIR', `Path is a directory: ${textOf(path)}`);
  for (let attempt = 1; ; attempt++) {
    const errno = perform(removeTree, undefined, undefined, path);
    if (errno === 0) return;
    if (attempt > retries || !passing.includes(errno))
      throw treeError(errno, 'rm', textOf(path), ':');
    native.block(attempt * delay);
  }
}

const specialFiles: Record<string, [code: string, words: string]> = {
  socket: ['ERR_FS_CP_SOCKET', 'a socket file'],
  fifo: ['ERR_FS_CP_FIFO_PIPE', 'a FIFO pipe'],
};

function specialFileError(kind: string, path: string): Error {
  return codedError(specialFiles[kind][0], `Cannot copy ${specialFiles[kind][1]}: ${path}`);
}

const withSlash = (path: string): string => (path.endsWith('/') ? path : `${path}/`);

export function cpSyncCheckPaths(from: Path, to: Path, dereference: boolean, recursive: boolean) {
  const call = dereference ? quietStatus : quietLinkStatus;
  const [source, target] = [textOf(from), textOf(to)];
  const identity = (): string => `${status.integers[0]}:${status.integers[7]}`;
  const errno = perform(call, undefined, undefined, from);
  if (errno < 0) throw systemError(errno, call.syscall, from);
  const [type, original] = [lastType(), identity()];
  const isDirectory = type === FileType.directory;

  const found = perform(call, undefined, undefined, to);
  if (found < 0 && found !== Errno.ENOENT) throw systemError(found, call.syscall, to);
  if (found === 0 && identity() === original)
    throw codedError('ERR_FS_CP_EINVAL', `src and dest cannot be the same ${target}`);
  if (found === 0 && isDirectory !== (lastType() === FileType.directory)) {
    throw isDirectory
      ? codedError(
          'ERR_FS_CP_DIR_TO_NON_DIR',
          `Cannot overwrite non-directory ${target} with directory ${source}`,
        )
      : codedError(
          'ERR_FS_CP_NON_DIR_TO_DIR',
          `Cannot overwrite directory ${target} with non-directory ${source}`,
        );
  }
  // By identity, since a link could hide it, and the copy would then have no end.
  for (let above = paths.resolve(target); isDirectory && above !== '/'; ) {
    above = paths.dirname(above);
    if (perform(quietStatus, undefined, undefined, above) < 0 || identity() !== original) continue;
    const message = `Cannot copy ${withSlash(source)} to a subdirectory of self ${target}`;
    throw codedError('ERR_FS_CP_EINVAL', message);
  }
  if (isDirectory && !recursive) {
    const message = `Recursive option not enabled, cannot copy a directory: ${withSlash(source)}`;
    throw codedError('ERR_FS_EISDIR', message);
  }
  if (type === FileType.socket) throw specialFileError('socket', target);
  if (type === FileType.fifo) throw specialFileError('fifo', target);
  mkdir(paths.dirname(target), 0o777, true);
}

function copyError({ errno, syscall, path, target, oldTarget }: Failure): Error {
  if (syscall in specialFiles) return specialFileError(syscall, path);
  if (syscall === 'exists') {
    const message = `[ERR_FS_CP_EEXIST]: Target already exists: cp returned EEXIST (${path} already exists)`;
    return codedError('ERR_FS_CP_EEXIST', message);
  }
  if (syscall === 'into itself') {
    const message = `Cannot copy ${target} to a subdirectory of self ${oldTarget}`;
    return codedError('ERR_FS_CP_EINVAL', message);
  }
  if (syscall === 'over its parent') {
    const message = `cannot overwrite ${oldTarget} with ${target}`;
    return codedError('ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY', message);
  }
  return treeError(errno, 'cp', path);
}

const copyTree: Call = {
  action: Action.copyTree,
  syscall: 'cp',
  twoPaths: true,
  recover(failure: Failure, asynchronous: boolean) {
    if (!asynchronous) throw copyError(failure);
    if (failure.syscall in specialFiles) return failure;
    const plain = failure.syscall === 'cp' || failure.syscall === 'copyfile';
    throw plain ? systemError(failure.errno, failure.syscall, failure.path) : copyError(failure);
  },
};

// In the order of `copy_option`.
const bitsOf = (options: unknown[]): number =>
  options.reduce((bits: number, option, index) => bits | (option ? 1 << index : 0), 0);

export function cpSyncCopyDir(from: Path, to: Path, ...options: boolean[]): void {
  perform(copyTree, undefined, false, from, to, 0, bitsOf(options));
}

export class CpDirJob {
  declare ondone: (error: unknown, specialFile?: string, path?: string) => void;
  readonly run: () => void;

  constructor(from: Path, to: Path, ...options: Exports[]) {
    const mode = options.pop();
    const request: Request = {
      oncomplete: (error, special: Exports) => this.ondone(error, special?.syscall, special?.path),
    };
    this.run = () => perform(copyTree, request, true, from, to, mode, bitsOf(options));
  }
}
