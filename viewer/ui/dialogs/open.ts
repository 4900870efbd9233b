import { signal } from '@preact/signals';

/** The dialog that is open. */
export const dialog = signal<'lessons' | 'hosts' | 'outcomes' | 'concepts' | 'keys'>();

export function closeDialog(): void {
  dialog.value = undefined;
}
