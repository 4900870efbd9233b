// Small pieces that many panels use.
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Place } from '../model/lane.ts';
import { baseName } from '../model/words.ts';
import { scenario } from '../state/session.ts';
import { Icon, type IconName } from './icon.tsx';

/** Text in which backticks mark code. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>
  );
}

interface PanelProps {
  title: string;
  name: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, name, aside, children }: PanelProps): JSX.Element {
  const id = useId();
  return (
    <section class={`panel ${name}`} aria-labelledby={id}>
      <div class="panel-head">
        <h2 id={id}>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export const Empty = ({ children }: { children: string }): JSX.Element => (
  <p class="empty">
    <Prose text={children} />
  </p>
);

interface ButtonProps {
  icon: IconName;
  label: string;
  keys?: string;
  /** The label is written beside the icon, where there is room. */
  worded?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({
  icon,
  label,
  keys,
  worded,
  pressed,
  ...rest
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button button-${icon}`}
      aria-label={label}
      aria-pressed={pressed}
      title={keys ? `${label} (${keys})` : label}
      {...rest}
    >
      <Icon name={icon} />
      {worded && <span class="button-words">{label}</span>}
    </button>
  );
}

/** "line 4", or in any file but the first "worker.js:4". */
export function lineOf({ file, line }: Place): string {
  return file === scenario.value.project.entry ? `line ${line}` : `${baseName(file)}:${line}`;
}

/** A part that scrolls, which the keyboard must be able to reach. */
export const scrollable = (label: string) =>
  ({ tabIndex: 0, role: 'group', 'aria-label': label }) as const;
