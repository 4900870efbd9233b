// Listening for signals, and process.kill.
import { codes, type Exports, errors, process, SafeMap } from '../library/index.ts';
import { nodeFacts } from '../library/stand-ins.ts';
import { getContext, native, setContext, settings } from '../native.ts';
import { terminate } from '../web/report.ts';
import { errorNumber, startStreams } from './net/stream-handle.ts';

const { signals } = nodeFacts;
/** The async context of each name that is listened for. Two names can be one signal. */
const watched = new SafeMap<string, unknown>();

const isSignal = (name: unknown): name is string =>
  typeof name === 'string' && Object.hasOwn(signals, name);
const namesOf = (signal: number): string[] =>
  [...watched.keys()].filter((name) => signals[name] === signal);

function deliver(signal: number): void {
  for (const name of namesOf(signal)) {
    setContext(watched.get(name));
    process.emit(name, name, signal);
  }
}

// Signals go to the main thread alone.
export function startListeningIfSignal(name: unknown): void {
  if (!isSignal(name) || watched.has(name) || settings.agent !== 0) return;
  startStreams(deliver);
  const status = native.watchSignal(signals[name], true);
  if (status !== 0) throw new errors.ErrnoException(status, 'uv_signal_start');
  watched.set(name, getContext());
}

export function stopListeningIfSignal(name: unknown): void {
  if (!isSignal(name) || process.listenerCount(name) > 0 || !watched.delete(name)) return;
  if (namesOf(signals[name]).length === 0) native.watchSignal(signals[name], false);
}

export function sendSignal(id: number, signal: number): number {
  startStreams();
  const status = native.sendSignal(id | 0, signal);
  if (status === errorNumber('EINTR')) terminate(128 + signal);
  return status;
}

export function kill(id: Exports, signal: Exports): boolean {
  if (Number(id) !== (id | 0) || id === null)
    throw new codes.ERR_INVALID_ARG_TYPE('pid', 'number', id);
  const name = signal || 'SIGTERM';
  if (signal !== (signal | 0) && !isSignal(name)) throw new codes.ERR_UNKNOWN_SIGNAL(name);
  const status = process._kill(id, signal === (signal | 0) ? signal : signals[name]);
  if (status !== 0) throw new errors.ErrnoException(status, 'kill');
  return true;
}
