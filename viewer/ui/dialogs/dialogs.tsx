import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { pause } from '../../state/playback.ts';
import { bindings } from '../keys.ts';
import { IconButton, scrollable } from '../parts.tsx';
import { Concepts } from './concepts.tsx';
import { Gallery } from './gallery.tsx';
import { Hosts } from './hosts.tsx';
import { closeDialog, dialog } from './open.ts';
import { Outcomes } from './outcomes.tsx';

function Keys(): JSX.Element {
  return (
    <dl class="keys">
      {[...bindings, [[], 'Ctrl+Enter', 'In the editor: run to this line']].map(
        ([, written, meaning]) => (
          <div key={written}>
            <dt>
              <kbd>{written}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ),
      )}
    </dl>
  );
}

const dialogs: Record<
  NonNullable<typeof dialog.value>,
  [title: string, Body: () => JSX.Element]
> = {
  lessons: ['Lessons', Gallery],
  hosts: ['Browser against Node', Hosts],
  outcomes: ['What can happen', Outcomes],
  concepts: ['How the event loop works', Concepts],
  keys: ['Keys', Keys],
};

export function Dialogs(): JSX.Element | null {
  const element = useRef<HTMLDialogElement>(null);
  const name = dialog.value;
  useLayoutEffect(() => {
    if (!name) return;
    pause();
    element.current?.showModal();
  }, [name]);
  if (!name) return null;
  const [title, Body] = dialogs[name];
  return (
    <dialog
      ref={element}
      class={`dialog-${name}`}
      aria-label={title}
      closedby="any"
      onClose={closeDialog}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton
          icon="close"
          label="Close"
          keys="Esc"
          onClick={() => element.current?.close()}
        />
      </div>
      <div class="dialog-body" {...scrollable(title)}>
        <Body />
      </div>
    </dialog>
  );
}
