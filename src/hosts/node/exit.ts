// The ways a Node process ends: by itself, by process.exit(), or by an uncaught exception.
import { codes, process, validators } from '../library/index.ts';
import { type Callback, type Origin, setContext, settings } from '../native.ts';
import { noteError, printError, terminate } from '../web/report.ts';
import { originOf } from '../web/stack.ts';
import { setImmediate } from './immediates.ts';

export const Status = {
  uncaught: 1,
  handlerMissing: 6,
  handlerFailed: 7,
  unsettledAwait: 13,
} as const;

/** A worker replaces `show`, to send the error to its parent. */
export const fatalErrors = {
  show: (error: unknown, at: Origin | undefined): void =>
    printError('', error, originOf(error, at)),
};

let exitCode: number | undefined;
let capture: Callback | null = null;

export function setExitCode(code: unknown): void {
  if (code === undefined || code === null) {
    exitCode = undefined;
    return;
  }
  const number =
    typeof code === 'string' && code !== '' && !Number.isNaN(Number(code)) ? Number(code) : code;
  validators.validateInteger(number, 'code');
  exitCode = (number as number) | 0;
}

export const getExitCode = (): number | undefined => exitCode;

function emitExit(code: number): void {
  if (process._exiting) return;
  process._exiting = true;
  process.emit('exit', code);
}

export function exit(...code: [unknown?]): void {
  if (code.length > 0) setExitCode(code[0]);
  emitExit(exitCode ?? 0);
  process.reallyExit(exitCode ?? 0);
}

/** Returns whether a handler took the error. */
export function fatalException(error: unknown, fromPromise: boolean): boolean {
  const source = fromPromise ? 'unhandledRejection' : 'uncaughtException';
  process.emit('uncaughtExceptionMonitor', error, source);
  if (capture) {
    capture(error);
  } else if (!process.emit('uncaughtException', error, source)) {
    if (!process._exiting) exitCode = Status.uncaught;
    try {
      emitExit(Status.uncaught);
    } catch {
      // The first error is the one to show.
    }
    return false;
  }
  setImmediate(() => {}); // Node forces one more turn, for the ticks that the throw left behind
  return true;
}

export function raiseUncaught(
  error: unknown,
  origin: Origin | undefined,
  fromPromise: boolean,
): void {
  const die = (cause: unknown, at: Origin | undefined, status: number): never => {
    fatalErrors.show(cause, at);
    terminate(status);
  };
  if (typeof process._fatalException !== 'function') die(error, origin, Status.handlerMissing);
  let handled = false;
  try {
    handled = process._fatalException(error, fromPromise);
  } catch (second) {
    die(second, undefined, settings.agent === 0 ? Status.handlerFailed : Status.uncaught);
  }
  if (!handled) die(error, origin, exitCode ?? (settings.agent === 0 ? Status.uncaught : 0));
}

export function reportException(error: unknown, origin: Origin | undefined): void {
  noteError(false, error, () => originOf(error, origin));
  raiseUncaught(error, origin, false);
  setContext(undefined);
}

export function setUncaughtExceptionCaptureCallback(callback: Callback | null): void {
  if (callback !== null && typeof callback !== 'function') {
    throw new codes.ERR_INVALID_ARG_TYPE('fn', ['Function', 'null'], callback);
  }
  if (callback && capture) throw new codes.ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET();
  capture = callback;
}

export const hasUncaughtExceptionCaptureCallback = (): boolean => capture !== null;

export function beforeExit(): void {
  process.emit('beforeExit', exitCode ?? 0);
}

/** The loop has emptied for good. `stuck` is whether the entry module is still awaiting. */
export function exitNaturally(stuck: boolean): void {
  if (stuck && !exitCode) exitCode = Status.unsettledAwait;
  emitExit(exitCode ?? 0);
}
