// The border with C++: what host JavaScript may call, and what it must provide.
import type { BrowserNatives } from './browser/natives.ts';
import type { FileNatives } from './node/fs/natives.ts';
import type { MachineNatives } from './node/machine-natives.ts';
import type { NetNatives } from './node/net/natives.ts';
import type { ZlibNatives } from './node/zlib/binding.ts';
import type { AgentNatives } from './web/agent-natives.ts';
import type { CryptoNatives } from './web/crypto/natives.ts';
import type { FetchNatives } from './web/fetch/natives.ts';

/** Where the loop keeps a job. Negative for none. */
export type Slot = number;
export type ModuleId = number;
// biome-ignore lint/suspicious/noExplicitAny: a script's callback takes whatever it is given
export type Callback = (this: any, ...parameters: any[]) => unknown;

/** Lines count from 1 and columns from 0. */
export interface Origin {
  file: string;
  line: number;
  column: number;
  endColumn?: number;
}

export interface ModuleRequest {
  specifier: string;
  /** Keys and values, alternating. */
  attributes: string[];
  line: number;
  column: number;
}

export interface Settings {
  name: string;
  text: string | undefined;
  arguments: string[];
  /** As `--name=value`. */
  nodeOptions: string[];
  environment: string[];
  directory: string;
  programPath: string;
  processId: number;
  parentId: number;
  seed: bigint | undefined;
  /** `at` is milliseconds after the load event, or after the start. */
  clicks: { selector: string; at: number; fromStart: boolean }[];
  /** Zero for the main thread, and a worker's id in a worker. */
  agent: number;
  isolated: boolean;
  staged: boolean;
  paced: boolean;
  timeOrigin: number;
  simulated: boolean;
  observed: boolean;
  watch: Watch | undefined;
}

/** What a run that is being traced gets from trace/script_watcher.cpp. */
export interface Watch {
  queueMicrotask(callback: Callback, role: number): void;
  /** An uncaught error, or an unhandled rejection. */
  error(rejected: boolean, text: string, origin: Origin | undefined): void;
  /** A message between agents has been sent, or else is being delivered. */
  message(sent: boolean, id: number): void;
  /** A frame has drawn the page, which has changed since the last. */
  painted(html: string): void;
  probes: ProbeWatch | undefined;
}

export interface ProbeWatch {
  /** For each probe, how many more times it records. Below zero it counts the times it did not. */
  counters: Int32Array;
  /** Gives the number of the file's first probe, or nothing if there are too many. */
  reserve(count: number): number | undefined;
  /** Each site is: line, column, last line, function name, whether it is a function's entry. */
  addFile(name: string, first: number, sites: unknown[], insertions: number[]): void;
  /** Whether the probe that has just fired is to be recorded. */
  wants(site: number): boolean;
  step(site: number, variables: string, heap: string): void;
  note(text: string): void;
  isHostFunction(value: unknown): boolean;
}

export interface CallSite {
  getFileName(): string | null | undefined;
  getLineNumber(): number | null;
  getColumnNumber(): number | null;
  getFunctionName(): string | null;
  isEval(): boolean;
}

export interface Hooks {
  /** Whether ticks wait, and whether rejections do. C++ reads it after every callback. */
  flags: Int32Array;
  start(settings: Settings): void;
  runJobs(first: Slot): void;
  /** Returns whether the drain should start again. */
  reportRejections(): boolean;
  reportException(error: unknown, origin: Origin | undefined): void;
  /** Without `rejected`, a handler was added to a promise that had been rejected with none. */
  promiseRejected(promise: Promise<unknown>, rejected: boolean, reason: unknown): void;
  prepareStackTrace(error: object, sites: CallSite[]): unknown;
  importDynamically(specifier: string, referrer: unknown, attributes: string[]): Promise<unknown>;
  importMeta(module: ModuleId, meta: object): void;
  evaluateSynthetic(module: ModuleId): void;
  /** The source with probes in it, or nothing to leave it alone. */
  instrument(text: string, name: string, kind: number): string | undefined;
  /** Another agent has sent to this end of a channel, or closed the other. */
  collect(end: number): void;
  woken(promise: number, timedOut: boolean): void;
  // Node only.
  runTicks?(): void;
  beforeExit?(): void;
  /** The loop has ended by itself. A drain follows, and then `finish`. */
  exit?(): void;
  finish?(): void;
}

type Range = [view: ArrayBufferView, start: number, end: number];

interface Natives
  extends AgentNatives,
    BrowserNatives,
    CryptoNatives,
    ZlibNatives,
    FetchNatives,
    NetNatives,
    MachineNatives,
    FileNatives {
  // engine/realm_natives.cpp
  nextJob(): Slot;
  cancel(job: Slot): void;
  post(): Slot;
  /** Calls a script's callback, reports what it throws, and checkpoints if the stack is empty. */
  invoke(callback: Callback, receiver?: unknown, ...parameters: unknown[]): unknown;
  enqueueMicrotask(callback: Callback): void;
  exit(status: number): void;
  refuse(reason: string): void;
  wrongHost(): void;
  memoryUsage(): [heapTotal: number, heapUsed: number, external: number, arrayBuffers: number];

  // engine/script_natives.cpp
  /** `written` is the text to show, if it is not `text`. */
  compileFunction(text: string, name: string, parameters: string[], written?: string): Callback;
  /** Gives a function that runs the script. */
  compileScript(text: string, name: string): Callback;
  compileLibrary(name: string, offset: number, size: number, parameters: string[]): Callback;
  excerpt(file: string, line: number, column: number, endColumn?: number): string;
  sourceLine(file: string, line: number): string | undefined;
  originalColumn(file: string, line: number, column: number): number;
  originOf(error: unknown): Origin | undefined;

  // engine/modules.cpp
  compileModule(text: string, url: string, unused?: undefined, written?: string): ModuleId;
  createSyntheticModule(url: string, exports: string[]): ModuleId;
  setModuleExport(module: ModuleId, name: string, value: unknown): void;
  moduleRequests(module: ModuleId): ModuleRequest[];
  linkModule(module: ModuleId, dependencies: ModuleId[]): void;
  instantiateModule(module: ModuleId): void;
  evaluateModule(module: ModuleId): Promise<void>;
  moduleStatus(module: ModuleId): number;
  moduleNamespace(module: ModuleId): Record<string, unknown>;
  moduleException(module: ModuleId): unknown;
  isGraphAsync(module: ModuleId): boolean;
  stalledAwaits(module: ModuleId): Origin[];

  // engine/clone.cpp
  /** Serialises a value, for `unpack` or `send` to take. */
  pack(
    value: unknown,
    buffers: ArrayBuffer[],
    numberHostObject: (object: object) => number | undefined,
    refuse: (message: string) => never,
    askAboutPlainObjects: boolean,
  ): void;
  isOrdinary(value: object, prototype: object): boolean;
  /** The index of the example that has its hidden class, or -1. */
  findShape(value: object, ...examples: object[]): number;
  unpack(hostObjects: object[]): unknown;

  // engine/inspection_natives.cpp
  typeNames(): string[];
  hasType(value: unknown, index: number): boolean;
  promiseDetails(promise: unknown): [state: number, result?: unknown] | undefined;
  proxyDetails(value: unknown): [target: unknown, handler: unknown] | undefined;
  previewEntries(value: unknown): [entries: unknown[], hasKeys: boolean] | undefined;
  constructorName(value: unknown): string;
  ownNonIndexKeys(value: unknown, filter: number): PropertyKey[];
  privateSymbol(description: string): symbol;
  safeToString(value: unknown): string;
  stringWidth(text: string): number;

  // hosts/web/world_natives.cpp
  /** In milliseconds, or if `exact` in nanoseconds. */
  readClock(): number;
  readClock(exact: true): bigint;
  /** For onlookers: unlike a reading, it costs no virtual time. */
  peekClock(): number;
  pauseMeter(): void;
  resumeMeter(): void;
  write(descriptor: 1 | 2, data: string | Uint8Array): void;
  /** What was just written reports this error, which the script did not handle. */
  noteUnhandled(error: string): void;
  terminalSize(descriptor: 1 | 2): [columns: number, rows: number] | undefined;
  readFile(path: string): string | { reason: string };
  realPath(path: string): string | { reason: string };
  fileKind(path: string): number;
  setTimeZone(zone: string | undefined): void;

  // hosts/web/text_natives.cpp
  decode(encoding: number, ...bytes: Range): string | undefined;
  encode(encoding: number, ...bytesAndText: [...Range, text: string]): number;
  utf8Length(text: string): number;
  isAscii(...bytes: Range): boolean;
  isUtf8(bytes: ArrayBufferView): boolean;
  compareBytes(...both: [...Range, ...Range]): number;
  findBytes(...search: [...Range, needle: ArrayBufferView, forwards: boolean]): number;
  openConverter(encoding: string, fatal: boolean): ArrayBuffer | undefined;
  convert(converter: ArrayBuffer, bytes: ArrayBufferView, flush: boolean): string | undefined;

  // hosts/node/vm_natives.cpp
  /** An object whose properties are those of `holder`. Unlike a proxy, a clone asks us about it. */
  forwardTo<Holder>(holder: Holder): Holder;
  /** Gives its global object. */
  makeContext(holder: unknown, mayEval: boolean): object;
  /** `how` is whether to run a script, or else the parameters of a function to make. */
  compileInContext(
    global: object,
    text: string,
    name: string,
    line: number,
    column: number,
    how: boolean | string[],
    scopes?: object[],
  ): unknown;

  // hosts/node/node_natives.cpp
  idleTime(): number;
  /** What keeps the loop alive apart from timers: how many requests, and each other reason. */
  holders(): [number, ...string[]];
  setNodeTimeout(milliseconds: number): Slot;
  setNodeInterval(milliseconds: number): Slot;
  refresh(timer: Slot, milliseconds: number): void;
  setRepeat(timer: Slot, milliseconds: number): void;
  setImmediate(): Slot;
  setReferenced(job: Slot, referenced: boolean): void;
  postClose(): Slot;
  printed(): void;
  openPort(): number;
  setPortStarted(port: number, started: boolean): void;
  setPortReferenced(port: number, referenced: boolean): void;
  postToPort(port: number, isClose: boolean): Slot;
  skipMessage(port: number): void;
  closePort(port: number): void;
  tickQueued(): number;
  tickStarted(id: number): void;
  tickFinished(threw: boolean): void;
}

declare const nativeFunctions: Natives;
declare const engineExtras: {
  getContinuationPreservedEmbedderData(): unknown;
  setContinuationPreservedEmbedderData(value: unknown): void;
};
declare const HOST_NAME: 'node' | 'browser';

export type { Natives };
// A copy, since V8 keeps the object that C++ built as a hash table, which is slow to call through.
export const native: Natives = { ...nativeFunctions };
export const isNode: boolean = HOST_NAME === 'node';

export const flags: Int32Array = new Int32Array(new ArrayBuffer(8));
export const Flag = { ticks: 0, rejections: 1 } as const;

/**
 * The async context: one value that V8 carries from `then` and `await` to their continuations.
 * Node keeps AsyncLocalStorage's stores in it, and the browser the running task's priority.
 */
export const getContext: () => unknown = engineExtras.getContinuationPreservedEmbedderData;
export const setContext: (context: unknown) => void =
  engineExtras.setContinuationPreservedEmbedderData;

/** Empty while the snapshot is made, and filled in when a run starts. */
export const settings = { observed: false, watch: undefined } as Settings;
