import type { Slot } from '../native.ts';

/** browser_natives.cpp */
export interface BrowserNatives {
  queueTask(type: number, priority: number, group: number, delay: number): Slot;
  setPriority(type: number, priority: number, group: number): void;
  setWindowTimeout(milliseconds: number): Slot;
  setWindowInterval(milliseconds: number): Slot;
  requestFrame(): Slot;
  frameTime(): number;
  requestIdle(timeout: number): Slot;
  idleDeadline(): number | undefined;
}
