import {
  codes,
  type Exports,
  lacking,
  library,
  process,
  unsupported,
  validators,
} from '../library/index.ts';
import { completed } from '../library/shapes.ts';
import { nodeFacts } from '../library/stand-ins.ts';
import { native, settings } from '../native.ts';
import { console } from '../web/console.ts';
import { realPath } from '../web/files.ts';
import { keepFast } from '../web/interfaces.ts';
import { jobs } from '../web/jobs.ts';
import { terminate } from '../web/report.ts';
import { makeEnvironment } from './environment.ts';
import {
  exit,
  fatalException,
  getExitCode,
  hasUncaughtExceptionCaptureCallback,
  setExitCode,
  setUncaughtExceptionCaptureCallback,
} from './exit.ts';
import { enterDirectory, umask } from './fs/binding.ts';
import { systemError } from './fs/errors.ts';
import { Immediate } from './immediates.ts';
import { figures } from './process-figures.ts';
import { kill, sendSignal, startListeningIfSignal, stopListeningIfSignal } from './signals.ts';
import { inputStream, outputStream } from './stdio.ts';
import { nextTick } from './ticks.ts';
import { Timeout } from './timers.ts';

const EventEmitter = library('events');
const monotonic = process.hrtime;

function hrtime(earlier: unknown): [number, number] {
  if (earlier !== undefined) {
    validators.validateArray(earlier, 'time');
    const { length } = earlier as unknown[];
    if (length !== 2) throw new codes.ERR_OUT_OF_RANGE('time', 2, length);
  }
  return monotonic(earlier);
}
hrtime.bigint = (): bigint => native.readClock(true);

// The folder is the script's own. The process's stays as it is.
function chdir(directory: unknown): void {
  validators.validateString(directory, 'directory');
  const errno = enterDirectory(directory as string);
  if (errno < 0) throw systemError(errno, 'chdir', settings.directory, directory as string);
  settings.directory = realPath('.');
}

const handleNames: Record<string, string> = {
  'listening port': 'MessagePort',
  'listening server': 'TCPServerWrap',
  'open socket': 'TCPSocketWrap',
  'stdin reader': 'PipeWrap',
};

function getActiveResourcesInfo(): string[] {
  const count = (kind: new (...parameters: never) => Timeout | Immediate): string[] =>
    jobs.filter((job) => job instanceof kind && job.hasRef()).map(() => kind.name);
  const [requests, ...reasons] = native.holders();
  const handles = reasons.map((reason) => handleNames[reason] ?? reason);
  return [
    ...new Array(requests).fill('FSReqCallback'),
    ...handles,
    ...count(Timeout),
    ...count(Immediate),
  ];
}

// Old packages read their constants from it.
function binding(name: unknown): unknown {
  if (name !== 'constants' && name !== 'buffer') throw unsupported(`process.binding('${name}')`);
  return library(`binding:${name}`);
}

function printWarning(warning: Exports): void {
  if (
    !(warning instanceof Error) ||
    (warning.name === 'DeprecationWarning' && process.noDeprecation)
  )
    return;
  const { code, detail } = warning as Exports;
  const text =
    typeof warning.toString === 'function' ? warning : Error.prototype.toString.call(warning);
  console.error(
    `(node:${process.pid}) ${code ? `[${code}] ` : ''}${text}${typeof detail === 'string' ? `\n${detail}` : ''}`,
  );
}

function define(name: string, get: () => unknown, set?: (value: unknown) => void): void {
  Object.defineProperty(process, name, { get, set, enumerable: true, configurable: true });
}

function defineLazy(name: string, make: () => unknown): void {
  const set = (value: unknown): void => {
    Object.defineProperty(process, name, {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });
    keepFast(process);
  };
  const get = (): unknown => {
    set(make());
    return process[name];
  };
  define(name, get, set);
}

const ProcessClass = Object.defineProperty(class {}, 'name', { value: 'process' });
Object.setPrototypeOf(ProcessClass.prototype, EventEmitter.prototype);
Object.setPrototypeOf(process, ProcessClass.prototype);
Object.defineProperty(process, Symbol.toStringTag, {
  value: 'process',
  writable: true,
  configurable: true,
});
EventEmitter.call(process);

Object.assign(process, figures, {
  title: 'glassloop',
  version: `v${nodeFacts.versions.node}`,
  arch: nodeFacts.arch,
  release: { name: 'node' },
  features: { ipv6: true, require_module: true, typescript: 'strip', inspector: false, tls: false },
  config: Object.freeze({
    target_defaults: {},
    variables: { node_module_version: Number(nodeFacts.versions.modules) },
  }),
  domain: null,
  sourceMapsEnabled: false,
  _rawDebug: (...values: unknown[]) => native.write(2, `${library('util').format(...values)}\n`),
  _getActiveHandles: lacking('process._getActiveHandles'),
  _getActiveRequests: lacking('process._getActiveRequests'),
  binding,
  getActiveResourcesInfo,
  _exiting: false,
  _fatalException: fatalException,
  chdir,
  umask,
  emitWarning: library('internal/process/warning').emitWarning,
  exit,
  hasUncaughtExceptionCaptureCallback,
  hrtime,
  kill,
  _kill: sendSignal,
  nextTick,
  reallyExit: terminate,
  setUncaughtExceptionCaptureCallback,
  ref: (handle: Exports) => void (handle?.[Symbol.for('nodejs.ref')] ?? handle?.ref)?.call(handle),
  unref: (handle: Exports) =>
    void (handle?.[Symbol.for('nodejs.unref')] ?? handle?.unref)?.call(handle),
});
completed('process', process);
define('exitCode', getExitCode, setExitCode);
define('stdout', () => outputStream(1));
define('stderr', () => outputStream(2));
define('stdin', inputStream);

process.on('warning', printWarning);
process.on('newListener', startListeningIfSignal);
process.on('removeListener', stopListeningIfSignal);

export function startProcess(): void {
  const hasFile = settings.text === undefined || settings.agent !== 0;
  const script = hasFile ? [settings.name] : [];
  Object.assign(process, {
    pid: settings.processId,
    ppid: settings.parentId,
    execPath: settings.programPath,
    execArgv: [...settings.nodeOptions],
    argv0: 'glassloop',
    argv: [
      settings.programPath,
      ...(settings.name === '[stdin]' ? ['-'] : script),
      ...settings.arguments,
    ],
  });
  defineLazy('allowedNodeEnvironmentFlags', () => new Set());
  defineLazy('env', () => makeEnvironment(settings.environment));
  keepFast(process);
}
