// The Worker class of node:worker_threads: a parent's view of a worker.
import {
  codes,
  type Exports,
  library,
  path,
  process,
  unsupported,
  validators,
} from '../library/index.ts';
import { native, settings } from '../native.ts';
import { type Descriptor, sinks } from '../web/console.ts';
import { portFor } from '../web/ports.ts';
import { prepareWorker } from '../web/workers.ts';
import { receiveMessageOnPort } from './ports.ts';

export interface Orders {
  /** A path, unless there is `text`. */
  name: string;
  text: string | undefined;
  arguments: string[];
  environment: string[];
  directory: string;
  threadName: string;
  workerData: unknown;
  environmentData: Map<unknown, unknown>;
  resourceLimits: object;
}

/** What a worker says on its control channel. */
export type Report =
  | ['online']
  | ['write', Descriptor, string | Uint8Array]
  | ['error', error: unknown, properties?: object];

export const SHARE_ENV: symbol = Symbol.for('nodejs.worker_threads.SHARE_ENV');
export const environmentData: Map<unknown, unknown> = new Map();

function entryOf(file: Exports, evaluate: unknown): Pick<Orders, 'name' | 'text'> {
  const { isURL, fileURLToPath } =
    typeof file === 'string' ? ({} as Exports) : library('internal/url');
  if (evaluate) {
    if (typeof file === 'string') return { name: '[worker eval]', text: file };
    throw new codes.ERR_INVALID_ARG_VALUE(
      'options.eval',
      evaluate,
      "must be false when 'filename' is not a string",
    );
  }
  if (isURL?.(file)) {
    if (file.protocol !== 'data:') return { name: fileURLToPath(file), text: undefined };
    return { name: '[worker eval]', text: `await import(${JSON.stringify(file.href)})` };
  }
  if (typeof file !== 'string')
    throw new codes.ERR_INVALID_ARG_TYPE('filename', ['string', 'URL'], file);
  if (!path.isAbsolute(file) && !/^\.\.?\//.test(file)) throw new codes.ERR_WORKER_PATH(file);
  return { name: path.resolve(file), text: undefined };
}

function environmentOf(env: unknown): string[] {
  if (env === SHARE_ENV) throw unsupported('SHARE_ENV');
  if (env !== undefined && typeof env !== 'object') {
    throw new codes.ERR_INVALID_ARG_TYPE(
      'options.env',
      ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'],
      env,
    );
  }
  return Object.entries(env ?? process.env).map(([name, value]) => `${name}=${value}`);
}

const EventEmitter: new () => Exports = library('events');

export class Worker extends EventEmitter {
  readonly #port: Exports;
  readonly #control: Exports;
  readonly #limits: Exports;
  readonly #captured: Record<Descriptor, boolean>;
  readonly #streams: Partial<Record<Descriptor, Exports>> = {};
  #name: string | null;
  #id: number;
  #online = false;

  constructor(file: unknown, options: Exports = {}) {
    super();
    for (const name of ['execArgv', 'argv']) {
      if (options[name]) validators.validateArray(options[name], `options.${name}`);
    }
    if (options.name !== undefined) validators.validateString(options.name, 'options.name');
    if (options.stdin) throw unsupported("A worker's stdin");
    if (options.execArgv?.length > 0) throw unsupported("A worker's execArgv");
    this.#limits = { ...options.resourceLimits };
    this.#name = options.name?.trim() ?? 'WorkerThread';
    this.#captured = { 1: !!options.stdout, 2: !!options.stderr };
    const orders: Orders = {
      ...entryOf(file, options.eval),
      arguments: (options.argv ?? []).map(String),
      environment: environmentOf(options.env),
      directory: settings.directory,
      threadName: this.#name as string,
      workerData: options.workerData,
      environmentData,
      resourceLimits: this.#limits,
    };
    const launch = prepareWorker(orders, options.transferList ?? []);
    const { maxOldGenerationSizeMb: megabytes } = this.#limits;
    this.#id = launch.start(orders.name, megabytes > 0 ? Math.max(megabytes, 8) * 2 ** 20 : 0);
    this.#control = portFor(launch.control);
    this.#port = portFor(launch.end);
    this.#control.on('message', (report: Report) => this.#hear(report));
    this.#control.on('close', () => this.#ended());
    this.#listenWhileHeard();
    process.nextTick(() => process.emit('worker', this));
  }

  // Messages wait in the port until there is a listener for them.
  #listenWhileHeard(): void {
    const forward = (value: unknown): void => {
      this.#hearOnline();
      this.emit('message', value);
    };
    this.#port.on('messageerror', (error: unknown) => this.emit('messageerror', error));
    this.on('newListener', (name: unknown) => {
      if (name === 'message' && this.listenerCount(name) === 0) this.#port.on(name, forward);
    });
    this.on('removeListener', (name: unknown) => {
      if (name === 'message' && this.listenerCount(name) === 0) this.#port.off(name, forward);
    });
  }

  // The two ports are not ordered against each other, but `online` always comes first.
  #hearOnline(): void {
    if (!this.#online) this.#hear((receiveMessageOnPort(this.#control) as Exports).message);
  }

  #drainMessages(): void {
    for (;;) {
      let next: Exports;
      try {
        next = receiveMessageOnPort(this.#port);
      } catch (error) {
        this.emit('messageerror', error);
        continue;
      }
      if (!next) return;
      this.emit('message', next.message);
    }
  }

  #hear(report: Report): void {
    if (report[0] === 'online') {
      this.#online = true;
      this.emit('online');
    } else if (report[0] === 'write') {
      const [, descriptor, data] = report;
      if (!this.#captured[descriptor]) sinks[descriptor].write(data);
      if (this.#captured[descriptor] || this.#streams[descriptor])
        this.#stream(descriptor).push(data);
    } else {
      const [, error, properties] = report;
      this.#drainMessages();
      if ((properties as Exports)?.name?.value === 'AggregateError')
        Object.setPrototypeOf(error, AggregateError.prototype);
      this.emit(
        'error',
        properties ? Object.defineProperties(error, properties as Exports) : error,
      );
    }
  }

  #ended(): void {
    this.#drainMessages();
    const status = native.joinWorker(this.#id);
    this.#id = -1;
    this.#name = null;
    this.#port.close();
    for (const stream of Object.values(this.#streams)) stream.push(null);
    if (status === undefined)
      this.emit('error', new codes.ERR_WORKER_OUT_OF_MEMORY('JS heap out of memory'));
    this.emit('exit', this.#online || status === undefined ? (status ?? 1) : 0);
    this.removeAllListeners();
  }

  #stream(descriptor: Descriptor): Exports {
    if (this.#streams[descriptor]) return this.#streams[descriptor];
    const stream = new (library('stream').Readable)({ read(): void {} });
    if (this.#id < 0) stream.push(null);
    this.#streams[descriptor] = stream;
    return stream;
  }

  postMessage(...parameters: unknown[]): void {
    this.#port.postMessage(...parameters);
  }

  terminate(): Promise<number | undefined> {
    if (this.#id < 0) return Promise.resolve(undefined);
    this.ref();
    native.stopWorker(this.#id);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.terminate();
  }

  ref(): void {
    this.#control.ref();
    this.#port.ref();
  }

  unref(): void {
    this.#control.unref();
    this.#port.unref();
  }

  get threadId(): number {
    return this.#id;
  }
  get threadName(): string | null {
    return this.#name;
  }
  get stdin(): null {
    return null;
  }
  get stdout(): Exports {
    return this.#stream(1);
  }
  get stderr(): Exports {
    return this.#stream(2);
  }
  get resourceLimits(): object {
    return this.#id < 0 ? {} : { ...this.#limits };
  }
}

for (const name of 'cpuUsage getHeapSnapshot getHeapStatistics startCpuProfile startHeapProfile'.split(
  ' ',
)) {
  Worker.prototype[name] = (): never => {
    throw unsupported(`Worker.prototype.${name}`);
  };
}
