// https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors
import { apply, type Exports, types } from '../library/index.ts';
import { native, type Origin } from '../native.ts';
import { DOMException } from '../web/dom-exception.ts';
import { Event } from '../web/event.ts';
import { defineEventHandler, fire } from '../web/event-target.ts';
import { requireArguments, shapeInterfaces } from '../web/interfaces.ts';
import { excerpt, noteError, printError } from '../web/report.ts';
import { here, originOf } from '../web/stack.ts';

export class ErrorEvent extends Event {
  readonly #details: Exports;

  constructor(...parameters: [type: unknown, init?: Exports]) {
    super(...parameters);
    const { message = '', filename = '', lineno = 0, colno = 0, error } = parameters[1] ?? {};
    this.#details = {
      message: `${message}`,
      filename: `${filename}`,
      lineno: lineno >>> 0,
      colno: colno >>> 0,
      error,
    };
  }

  get message(): string {
    return this.#details.message;
  }
  get filename(): string {
    return this.#details.filename;
  }
  get lineno(): number {
    return this.#details.lineno;
  }
  get colno(): number {
    return this.#details.colno;
  }
  get error(): unknown {
    return this.#details.error;
  }
}

function describe(error: unknown): string {
  try {
    if (error instanceof DOMException) return `${error.name}: ${error.message}`;
    return types.isNativeError(error) ? native.safeToString(error) : String(error);
  } catch {
    return 'exception';
  }
}

/** An uncaught error without its value, as it passes from a worker to its parent. */
export interface ErrorReport {
  message: string;
  filename: string | undefined;
  lineno: number | undefined;
  colno: number | undefined;
  /** For the console. */
  text: string;
}

/** A worker sets `take`, to pass on the errors that it does not handle. */
export const unhandledErrors: { take?: (report: ErrorReport) => void } = {};

let reporting = false;

// An error in an error handler goes only to the console.
function isHandled(details: object, error: unknown): boolean {
  if (reporting) return false;
  reporting = true;
  try {
    return !fire(globalThis, new ErrorEvent('error', { ...details, cancelable: true, error }));
  } finally {
    reporting = false;
  }
}

export function reportException(error: unknown, thrownAt: Origin | undefined): void {
  const origin = originOf(error, thrownAt);
  noteError(false, error, () => origin);
  // Chromium places an Error where it was made.
  const place = (types.isNativeError(error) && originOf(error)) || origin;
  const details = {
    message: `Uncaught ${describe(error)}`,
    filename: place?.file,
    lineno: place?.line,
    colno: place && place.column + 1,
  };
  if (isHandled(details, error)) return;
  if (!unhandledErrors.take) {
    printError('Uncaught ', error, origin);
    return;
  }
  const text = `${origin ? `${excerpt(origin)}\n` : ''}${details.message}\n`;
  unhandledErrors.take({ ...details, text });
}

/** Reports here an error that a worker of this agent's has left unhandled. */
export function announceError(report: ErrorReport): void {
  if (isHandled(report, null)) return;
  if (unhandledErrors.take) {
    unhandledErrors.take(report);
    return;
  }
  native.write(2, report.text);
  native.noteUnhandled(report.message);
}

export function reportError(...parameters: [error: unknown]): void {
  requireArguments(parameters.length, 'e');
  reportException(parameters[0], originOf(parameters[0]) ?? originOf(here()));
}

// Alone among handlers, `onerror` takes the event's parts, and cancels it by returning true.
defineEventHandler(globalThis, 'error', {
  caller(handler, target, event) {
    const special = event instanceof ErrorEvent;
    const parts = special
      ? [event.message, event.filename, event.lineno, event.colno, event.error]
      : [event];
    if (apply(handler, target, parts) === special) event.preventDefault();
  },
});
shapeInterfaces(ErrorEvent);
