import { predicting } from '../state/actions.ts';
import { changeSpeed, seek, stepBy, stepByJob, togglePlay } from '../state/playback.ts';
import { dialog } from './dialogs/open.ts';
import { zoomAtPlayhead, zoomToFit } from './timeline/zoom.ts';

const press = (selector: string): void => document.querySelector<HTMLElement>(selector)?.click();
const focus = (selector: string): void => document.querySelector<HTMLElement>(selector)?.focus();

/** The keys as `KeyboardEvent.key` names them, how they are written, what they do, and the deed. */
export const bindings: [keys: string[], written: string, meaning: string, act: () => void][] = [
  [['ArrowRight'], '→', 'Step forwards', () => stepBy(1)],
  [['ArrowLeft'], '←', 'Step back', () => stepBy(-1)],
  [['ArrowDown', 'Shift+ArrowRight'], '↓', 'Next job', () => stepByJob(1)],
  [['ArrowUp', 'Shift+ArrowLeft'], '↑', 'Previous job', () => stepByJob(-1)],
  [[' '], 'Space', 'Play or pause', togglePlay],
  [['Home', 'r'], 'Home', 'Restart', () => seek(0)],
  [['End'], 'End', 'Go to the end', () => seek(Infinity)],
  [[']'], ']', 'Faster', () => changeSpeed(1)],
  [['['], '[', 'Slower', () => changeSpeed(-1)],
  [['g'], 'G', 'Run to a line', () => focus('.to-line input')],
  [['c'], 'C', 'Click the page', () => press('.glass')],
  [['+', '='], '+', 'Zoom the timeline in', () => zoomAtPlayhead(2)],
  [['-'], '−', 'Zoom the timeline out', () => zoomAtPlayhead(1 / 2)],
  [['0'], '0', 'Show the whole run', zoomToFit],
  [['e'], 'E', 'Edit the script; Esc leaves it', () => focus('.cm-content')],
  [['x'], 'X', 'Explore every order', () => press('nav .button-branch')],
  [['b'], 'B', 'Take the other branch', () => press('.step-card .branch')],
  [['l'], 'L', 'Lessons', () => press('.picker')],
  [['?'], '?', 'These keys', () => (dialog.value = 'keys')],
];

/** What the mouse has left the focus on does not take Space, or the keys that scroll. */
let focusIsByKeyboard = false;

function isTaken(target: Element, key: string): boolean {
  if (target.closest('dialog, input[type="number"], [contenteditable="true"]')) return true;
  if (key === ' ') return focusIsByKeyboard && target.matches('button, select');
  const isVertical = key === 'ArrowUp' || key === 'ArrowDown';
  return isVertical && target.matches(focusIsByKeyboard ? 'select, [role="group"]' : 'select');
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.key === 'Tab') focusIsByKeyboard = true;
  if (event.key === 'Escape' && !target.closest('dialog')) target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (predicting.value && !/^[el?]$/i.test(event.key)) return;
  const key =
    event.key.length === 1
      ? event.key.toLowerCase()
      : `${event.shiftKey ? 'Shift+' : ''}${event.key}`;
  const binding = bindings.find(([keys]) => keys.includes(key));
  if (!binding || isTaken(target, key)) return;
  event.preventDefault();
  if (!focusIsByKeyboard) target.blur();
  binding[3]();
}

export function listenForKeys(): void {
  addEventListener('keydown', onKey);
  addEventListener('pointerdown', () => (focusIsByKeyboard = false), true);
}
