// A file as the editor shows it, with what the switches have changed.
import type { Edit, WhatIfKind } from './what-ifs.ts';

interface Patch {
  edit: Edit;
  /** Where its text is in the listing. */
  from: number;
  to: number;
}

export class Listing {
  readonly text: string = '';
  readonly patches: Patch[] = [];

  constructor(original: string, edits: Edit[]) {
    let copied = 0;
    let last: Edit | undefined;
    for (const edit of edits.toSorted((a, b) => a.from - b.from || a.rank - b.rank)) {
      // Two switches on one function both give it a name.
      if (last?.from === edit.from && last.text === edit.text) continue;
      this.text += original.slice(copied, edit.from);
      this.patches.push({ edit, from: this.text.length, to: this.text.length + edit.text.length });
      this.text += edit.text;
      copied = edit.to;
      last = edit;
    }
    this.text += original.slice(copied);
  }

  /** An offset inside a patch goes to that end of what the patch replaced. */
  toOriginal(offset: number, end: 'from' | 'to' = 'from'): number {
    const patch = this.patches.findLast(({ from }) => from <= offset);
    if (!patch) return offset;
    if (offset >= patch.to) return patch.edit.to + offset - patch.to;
    return patch.edit[offset === patch.from ? 'from' : end];
  }

  toListing(offset: number): number {
    const patch = this.patches.findLast(({ edit }) => edit.from < offset);
    return patch ? patch.to + Math.max(offset - patch.edit.to, 0) : offset;
  }

  /** The switches whose text lies in that range. */
  kindsIn(from: number, to: number): WhatIfKind[] {
    return this.patches
      .filter((patch) => patch.from < to && patch.to > from)
      .map(({ edit }) => edit.kind);
  }
}
