// What Node's own test runner asks of the parts of Node that we do not take.
import { type Exports, lacking, provide } from '../library/index.ts';
import { type Callback, getContext, setContext } from '../native.ts';
import { AsyncLocalStorage, AsyncResource } from './async-hooks.ts';
import { Module } from './commonjs.ts';

// The runner finds the test that an error or a `describe` belongs to by following every async id
// from the test's own. The async context already carries such a thing, and costs nothing.
const owner = new AsyncLocalStorage({ defaultValue: { id: 0 } });
let announce: Callback | undefined;

class Scope extends AsyncResource {
  constructor(type: string) {
    const outer = getContext();
    const own = { id: 0 };
    owner.enterWith(own);
    super(type);
    setContext(outer);
    own.id = this.asyncId();
    announce?.(own.id, type, 0, this);
  }
}

const scopes = {
  AsyncResource: Scope,
  executionAsyncId: (): number => (owner.getStore() as Exports).id,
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
