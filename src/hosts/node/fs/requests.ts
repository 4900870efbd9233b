// One way to do a file action, in whichever of its three forms Node's `fs` asks for.
import { type Exports, primordials, SafeMap, unsupported } from '../../library/index.ts';
import { getContext, native, type Slot, setContext, settings } from '../../native.ts';
import { type Job, jobs, run } from '../../web/jobs.ts';
import { Errno, systemError, textOf } from './errors.ts';
import { Action, type Count, type Failure, type Operand, type Path } from './natives.ts';

export const usePromises: unique symbol = Symbol('fs_use_promises_symbol');

export class FSReqCallback {
  declare oncomplete: (error: unknown, ...values: unknown[]) => void;

  /** The library has already answered its caller, and ignores the result. */
  cancel(): void {}
}

/** Undefined for the synchronous form. */
export type Request = Pick<FSReqCallback, 'oncomplete'> | typeof usePromises | undefined;

export interface Call {
  action: number;
  /** For errors, and unless there is a `name` for the trace too. */
  syscall: string;
  name?: string;
  /** Whether an error names the second path. */
  twoPaths?: boolean;
  /** Makes the result from a successful outcome. Without it there is none. */
  value?(outcome: Exports, detail: Exports, file: Exports): unknown;
  /** Takes the place of the usual error. What it returns is the result. */
  recover?(outcome: Exports, detail: Exports, file: Exports): unknown;
}

export const statusFields = 18;
export const status = { numbers: new Float64Array(), integers: new BigInt64Array() };
let statusBytes: Uint8Array;
/** The name of each open descriptor, kept only if operations are labelled. */
let names: Map<number, string> | undefined;

/** Comes before any action. */
export function prepare(): void {
  if (statusBytes) return;
  const size = statusFields * Float64Array.BYTES_PER_ELEMENT;
  statusBytes = new Uint8Array(2 * size);
  status.numbers = new Float64Array(statusBytes.buffer as ArrayBuffer, 0, statusFields);
  status.integers = new BigInt64Array(statusBytes.buffer as ArrayBuffer, size, statusFields);
  if (!native.filesWantLabels()) return;
  names = new SafeMap([
    [0, 'standard input'],
    [1, 'standard output'],
    [2, 'standard error'],
  ]);
}

function nameOf(file: Path | number): string {
  if (typeof file === 'number') return names?.get(file) ?? `descriptor ${file}`;
  return /[^/]*\/*$/.exec(textOf(file).slice(-256))?.[0] || "''";
}

export function nameDescriptor(descriptor: number, path: Path): number {
  names?.set(descriptor, nameOf(path));
  return descriptor;
}

function labelOf(call: Call, file: Path | number, other: Operand): string {
  const label = `${call.name ?? call.syscall} of ${nameOf(file)}`;
  return call.twoPaths ? `${label} to ${nameOf(other as Path)}` : label;
}

export const failed = (outcome: Exports): boolean =>
  typeof outcome === 'number' ? outcome < 0 : outcome?.errno !== undefined;

export function usualError(
  syscall: string,
  outcome: number | Failure,
  file: Path | number,
  other?: Path,
): Error {
  const errno = typeof outcome === 'number' ? outcome : outcome.errno;
  if (errno === Errno.ENOTSUP && settings.simulated && other === undefined)
    return unsupported(`In a simulated run, opening the device or pipe '${textOf(file as Path)}'`);
  if (typeof outcome === 'number')
    return systemError(errno, syscall, typeof file === 'number' ? undefined : file, other);
  const named = outcome.path !== '' || outcome.syscall === 'open' || outcome.syscall === 'scandir';
  return systemError(errno, outcome.syscall, named ? outcome.path : undefined);
}

function conclude(
  call: Call,
  outcome: Exports,
  file: Path | number,
  other: Operand,
  detail: unknown,
): unknown {
  if (!failed(outcome)) return call.value?.(outcome, detail, file);
  if (call.recover) return call.recover(outcome, detail, file);
  throw usualError(call.syscall, outcome, file, call.twoPaths ? (other as Path) : undefined);
}

class Pending implements Job {
  readonly #context: unknown = getContext();
  readonly #call: Call;
  readonly #request: Exports;
  readonly #file: Path | number;
  readonly #other: Operand;
  readonly #detail: unknown;

  constructor(call: Call, request: Exports, file: Path | number, other: Operand, detail: unknown) {
    this.#call = call;
    this.#request = request;
    this.#file = file;
    this.#other = other;
    this.#detail = detail;
  }

  [run](slot: Slot): void {
    jobs[slot] = undefined;
    setContext(this.#context);
    const outcome = native.finishFile(slot, statusBytes);
    const request = this.#request;
    let value: unknown;
    try {
      value = conclude(this.#call, outcome, this.#file, this.#other, this.#detail);
    } catch (error) {
      request.oncomplete(error);
      return;
    }
    if (value === undefined) request.oncomplete(null);
    else request.oncomplete(null, value);
  }
}

export function promised(start: (request: Request) => void): Promise<unknown> {
  const { promise, resolve, reject } = primordials.PromiseWithResolvers();
  start({ oncomplete: (error, value) => (error ? reject(error) : resolve(value)) });
  return promise;
}

/** `detail` is for the call's `value` and `recover`. natives.ts says what the operands are. */
export function perform(
  call: Call,
  request: Request,
  detail: unknown,
  file: Path | number,
  other?: Operand,
  first?: Count,
  second?: Count,
  third?: Count,
  fourth?: Count,
): Exports {
  const { action } = call;
  const label = names && labelOf(call, file, other);
  if (request === undefined) {
    const outcome = native.runFile(
      action,
      label,
      file,
      other,
      first,
      second,
      third,
      fourth,
      statusBytes,
    );
    return conclude(call, outcome, file, other, detail);
  }
  const slot = native.startFile(action, label, file, other, first, second, third, fourth);
  if (request === usePromises) {
    return promised((own) => {
      jobs[slot] = new Pending(call, own, file, other, detail);
    });
  }
  jobs[slot] = new Pending(call, request, file, other, detail);
  return undefined;
}

const asErrno = { value: (): number => 0, recover: (errno: number): number => errno };

/** A call that gives zero or an errno, and never throws. */
export const quiet = (action: number, syscall: string): Call => ({ action, syscall, ...asErrno });

export const quietStatus: Call = quiet(Action.status, 'stat');
export const quietLinkStatus: Call = quiet(Action.linkStatus, 'lstat');

export const FileType = {
  fifo: 0o010000,
  character: 0o020000,
  directory: 0o040000,
  block: 0o060000,
  file: 0o100000,
  link: 0o120000,
  socket: 0o140000,
} as const;

/** Of the file whose status was last read. */
export const lastType = (): number => status.numbers[1] & 0o170000;
