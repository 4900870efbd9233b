import type { Slot } from '../native.ts';

/** browser_natives.cpp */
export interface BrowserNatives {
  queueTask(type: number, priority: number, group: number, delay: number): Slot;
  setPriority(type: number, priority: number, group: number): void;
  setWindowTimeout(milliseconds: number): Slot;
  setWindowInterval(milliseconds: number): Slot;
  /** A click that the user will make after `delay` milliseconds. */
  queueInput(delay: number): Slot;
  /** Asks for a frame, whose last stage calls `paint`. */
  invalidatePage(paint: () => void): void;
  /** Sets the text that errors and traces quote for a file. */
  setSource(name: string, text: string): void;
  requestFrame(): Slot;
  frameTime(): number;
  requestIdle(timeout: number): Slot;
  idleDeadline(): number | undefined;
  /** Whether the Chooser departs from the usual course. */
  hurriesBroadcast(): boolean;
  hurriesParser(): boolean;
  /** How many milliseconds the Chooser has the parser wait for the end of the page. */
  pageEndDelay(): number;
}
