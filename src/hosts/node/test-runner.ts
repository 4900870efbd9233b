// What Node's own test runner asks of the parts of Node that we do not take.
import { apply, type Exports, lacking, provide } from '../library/index.ts';
import type { Callback } from '../native.ts';
import { AsyncLocalStorage, AsyncResource } from './async-hooks.ts';
import { Module } from './commonjs.ts';

// The runner finds the test that an error or a `describe` belongs to by following every async id
// from the test's own. The async context already carries such a thing, and costs nothing.
const owner = new AsyncLocalStorage({ defaultValue: 0 });
let announce: Callback | undefined;

class Scope extends AsyncResource {
  constructor(type: string) {
    super(type);
    announce?.(this.asyncId(), type, 0, this);
  }

  override runInAsyncScope(
    callback: Callback,
    receiver: unknown,
    ...parameters: unknown[]
  ): unknown {
    const steps = (): unknown => apply(callback, receiver, parameters);
    return super.runInAsyncScope(owner.run, owner, this.asyncId(), steps);
  }
}

const scopes = {
  AsyncResource: Scope,
  executionAsyncId: (): unknown => owner.getStore(),
  createHook: ({ init }: Exports): object => ({
    enable(): void {
      announce = init;
    },
    disable(): void {
      announce = undefined;
    },
  }),
};

for (const part of ['harness', 'test', 'utils']) {
  provide(`async_hooks for internal/test_runner/${part}`, () => scopes);
}
// `run` starts child processes, and mocks of modules need a flag that we do not have.
provide('internal/test_runner/runner', () => ({ run: lacking('test.run') }));
provide('internal/test_runner/mock/loader', () => ({ constants: {} }));
provide('internal/modules/cjs/loader', () => ({ Module }));
provide('internal/modules/customization_hooks', () => ({}));
provide('internal/modules/esm/loader', () => ({}));
