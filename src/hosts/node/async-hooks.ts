// AsyncLocalStorage and AsyncResource. The async context is a list of storages and their stores.
import { apply, codes, type Exports, provide, validators } from '../library/index.ts';
import { type Callback, getContext, setContext } from '../native.ts';
import { type Execution, ids, newAsyncId, newExecution } from './async-ids.ts';

/** Only `disable` changes one, so no two frames share a link. */
interface Frame {
  storage: AsyncLocalStorage | undefined;
  readonly store: unknown;
  readonly next: Frame | undefined;
}

const currentFrame = (): Frame | undefined => getContext() as Frame | undefined;

function linkOf(storage: AsyncLocalStorage): Frame | undefined {
  let link = currentFrame();
  while (link && link.storage !== storage) link = link.next;
  return link;
}

export function callInContext(
  context: unknown,
  callback: Callback,
  receiver: unknown,
  parameters: unknown[],
): unknown {
  const outer = getContext();
  setContext(context);
  try {
    return apply(callback, receiver, parameters);
  } finally {
    setContext(outer);
  }
}

/** The library keeps a handle's socket or server under it. */
export const ownerSymbol: unique symbol = Symbol('owner_symbol');

export class AsyncResource {
  readonly #context = getContext();
  readonly #execution: Execution;

  constructor(type: unknown, options: Exports = {}) {
    validators.validateString(type, 'type');
    const trigger = typeof options === 'number' ? options : options.triggerAsyncId;
    if (trigger !== undefined && (!Number.isSafeInteger(trigger) || trigger < -1)) {
      throw new codes.ERR_INVALID_ASYNC_ID('triggerAsyncId', trigger);
    }
    this.#execution = newExecution(this, trigger);
  }

  static bind(callback: Callback, type?: string, receiver?: unknown): Callback {
    return new AsyncResource(type || callback?.name || 'bound-anonymous-fn').bind(
      callback,
      receiver,
    );
  }

  runInAsyncScope(callback: Callback, receiver: unknown, ...parameters: unknown[]): unknown {
    // Each frame of ours takes the place of one of the user's in a stack, so this has just one.
    const context = getContext();
    const execution = ids.running;
    setContext(this.#context);
    ids.running = this.#execution;
    try {
      return apply(callback, receiver, parameters);
    } finally {
      setContext(context);
      ids.running = execution;
    }
  }

  bind(callback: Callback, receiver?: unknown): Callback {
    validators.validateFunction(callback, 'fn');
    const resource = this;
    function bound(this: unknown, ...parameters: unknown[]): unknown {
      return resource.runInAsyncScope(
        callback,
        receiver === undefined ? this : receiver,
        ...parameters,
      );
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  /** It tells only hooks, and none can be installed. */
  emitDestroy(): this {
    return this;
  }

  asyncId(): number {
    return this.#execution.id;
  }

  triggerAsyncId(): number {
    return this.#execution.triggerId;
  }
}

export class AsyncLocalStorage {
  readonly #defaultValue: unknown;
  readonly #name: string;

  constructor(options: Exports = {}) {
    validators.validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  static bind(callback: Callback): Callback {
    return AsyncResource.bind(callback);
  }

  static snapshot(): Callback {
    return AsyncResource.bind((callback: Callback, ...parameters: unknown[]) =>
      callback(...parameters),
    );
  }

  get name(): string {
    return this.#name;
  }

  getStore(): unknown {
    const link = linkOf(this);
    return link ? link.store : this.#defaultValue;
  }

  enterWith(store: unknown): void {
    let next: Frame | undefined;
    for (let link = currentFrame(); link; link = link.next) {
      const { storage } = link;
      if (storage && storage !== this) next = { storage, store: link.store, next };
    }
    setContext({ storage: this, store, next });
  }

  /** Only this storage is put back afterwards: what the callback enters of another stays. */
  run(store: unknown, callback: Callback, ...parameters: unknown[]): unknown {
    const outer = this.getStore();
    if (Object.is(outer, store)) return apply(callback, null, parameters);
    this.enterWith(store);
    try {
      return apply(callback, null, parameters);
    } finally {
      this.enterWith(outer);
    }
  }

  exit(callback: Callback, ...parameters: unknown[]): unknown {
    return this.run(undefined, callback, ...parameters);
  }

  withScope(store: unknown): Disposable & { dispose(): void } {
    const outer = this.getStore();
    let open = true;
    const dispose = (): void => {
      if (open) this.enterWith(outer);
      open = false;
    };
    this.enterWith(store);
    return { dispose, [Symbol.dispose]: dispose };
  }

  disable(): void {
    const link = linkOf(this);
    if (link) link.storage = undefined;
  }
}

provide('async_hooks', () => ({
  AsyncLocalStorage,
  AsyncResource,
  executionAsyncId: () => ids.running.id,
  triggerAsyncId: () => ids.running.triggerId,
  executionAsyncResource: () => ids.running.resource,
}));
provide('internal/async_hooks', () => {
  const symbols = { async_id_symbol: Symbol('async_id_symbol'), owner_symbol: ownerSymbol };
  return {
    symbols,
    newAsyncId,
    enabledHooksExist: () => false,
    getOrSetAsyncId: (object: Exports) => object[symbols.async_id_symbol] ?? newAsyncId(),
    defaultTriggerAsyncIdScope: (_id: unknown, steps: Callback, ...parameters: unknown[]) =>
      apply(steps, null, parameters),
  };
});
provide('internal/async_context_frame', () => ({ current: currentFrame }));
