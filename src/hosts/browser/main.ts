// A browser's window. This runs when the snapshot is made; a run begins at `start`.
import { path } from '../library/index.ts';
import type { Hooks } from '../native.ts';
import { EventTarget } from '../web/event-target.ts';
import { expose, refuseConstruction, shapeInterfaces } from '../web/interfaces.ts';
import { openPage, windowProperties } from './dom/index.ts';
import { cancelIdleCallback, IdleDeadline, requestIdleCallback } from './frames.ts';
import { beginInBrowser, browserHooks } from './globals.ts';
import { postMessage } from './messaging.ts';
import { site } from './site.ts';

class Window extends EventTarget {
  constructor() {
    refuseConstruction(undefined);
    super();
  }
}

shapeInterfaces(Window);
Object.setPrototypeOf(Window.prototype, windowProperties);
Object.setPrototypeOf(globalThis, Window.prototype);
Object.defineProperty(globalThis, 'window', { value: globalThis, enumerable: true });
expose({ IdleDeadline, Window, cancelIdleCallback, postMessage, requestIdleCallback });

export const hooks: Hooks = {
  ...browserHooks,
  start(settings) {
    beginInBrowser(settings);
    site.root = path.dirname(path.resolve(settings.name));
    openPage();
  },
};
