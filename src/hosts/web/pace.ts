// Microtasks cost no virtual time, so an endless chain would hold the clock still, and no click or
// timer would ever fall due behind it. The viewer has each link of a long chain take 0.1 ms.
import { type Callback, native } from '../native.ts';

const freeLinks = 100;
const readingsPerLink = 100;

export function paceMicrotasks(): void {
  const queue: (callback: Callback) => void = Reflect.get(globalThis, 'queueMicrotask');
  let links = 0;
  Reflect.set(globalThis, 'queueMicrotask', function queueMicrotask(callback: Callback): void {
    queue(callback);
    if (++links <= freeLinks) return;
    for (let i = 0; i < readingsPerLink; i++) native.readClock();
  });
}
