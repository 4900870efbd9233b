// A browser's window. This runs when the snapshot is made; a run begins at `start`.
import { path } from '../library/index.ts';
import type { Hooks } from '../native.ts';
import { Event } from '../web/event.ts';
import { defineEventHandler, EventTarget, fire } from '../web/event-target.ts';
import { expose, refuseConstruction, shapeInterfaces } from '../web/interfaces.ts';
import { cancelIdleCallback, IdleDeadline, requestIdleCallback } from './frames.ts';
import { beginInBrowser, browserHooks } from './globals.ts';
import { postMessage } from './messaging.ts';
import { runEntry } from './scripts.ts';
import { site } from './site.ts';
import { queueTask, TaskType } from './tasks.ts';

class Window extends EventTarget {
  constructor() {
    refuseConstruction(undefined);
    super();
  }
}

shapeInterfaces(Window);
Object.setPrototypeOf(globalThis, Window.prototype);
Object.defineProperty(globalThis, 'window', { value: globalThis, enumerable: true });
defineEventHandler(globalThis, 'load');
expose({ IdleDeadline, Window, cancelIdleCallback, postMessage, requestIdleCallback });

export const hooks: Hooks = {
  ...browserHooks,
  start(settings) {
    beginInBrowser(settings);
    site.root = path.dirname(path.resolve(settings.name));
    runEntry(() => {});
    queueTask(TaskType.event, () => fire(globalThis, new Event('load')));
  },
};
