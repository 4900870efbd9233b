import { signal } from '@preact/signals';

export const tabNames = {
  words: 'In words',
  log: 'Event log',
  findings: 'Findings',
  causes: 'Causes',
};

export const tab = signal<keyof typeof tabNames>('words');
