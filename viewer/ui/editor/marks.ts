// What the editor draws over its text.
import { type Extension, RangeSet, StateEffect, StateField, type Text } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutter,
  gutterLineClass,
  WidgetType,
} from '@codemirror/view';

export interface Marks {
  /** The code of the current step. */
  current?: { from: number; to: number; kind: string; isRunning: boolean };
  /** What the switches have put in. */
  patches: { from: number; to: number }[];
  findings: { line: number; message: string }[];
  error?: { at: number; message: string };
}

export const setMarks = StateEffect.define<Marks>();

class Pin extends GutterMarker {
  readonly message: string;

  constructor(message: string) {
    super();
    this.message = message;
  }

  override eq(other: Pin): boolean {
    return other.message === this.message;
  }

  override toDOM(): Node {
    return Object.assign(document.createElement('span'), {
      className: 'pin',
      title: this.message,
      textContent: '!',
    });
  }
}

class LineClass extends GutterMarker {
  constructor(name: string) {
    super();
    this.elementClass = name;
  }
}

class ErrorNote extends WidgetType {
  readonly message: string;

  constructor(message: string) {
    super();
    this.message = message;
  }

  override eq(other: ErrorNote): boolean {
    return other.message === this.message;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('div'), {
      className: 'cm-error-note',
      textContent: this.message,
    });
  }
}

const [currentLine, patchedLine] = [new LineClass('is-current'), new LineClass('is-patched')];

function draw({ current, patches, findings, error }: Marks, text: Text) {
  const inside = (offset: number): number => Math.min(offset, text.length);
  const lineAt = (offset: number) => text.lineAt(inside(offset));
  const span = (from: number, to: number, spec: Parameters<typeof Decoration.mark>[0]) =>
    inside(from) < inside(to) ? [Decoration.mark(spec).range(from, inside(to))] : [];
  const decorations = patches.flatMap(({ from, to }) =>
    Array.from(text.sliceString(from, to).matchAll(/\S.*/g), ({ 0: words, index }) =>
      span(from + index, from + index + words.length, { class: 'cm-patch' }),
    ).flat(),
  );
  const classes = decorations.map(({ from }) => patchedLine.range(lineAt(from).from));
  if (current) {
    const attributes = { 'data-kind': current.kind };
    const start = lineAt(current.from).from;
    decorations.push(Decoration.line({ class: 'cm-current-line', attributes }).range(start));
    const name = current.isRunning ? 'cm-running' : 'cm-origin';
    decorations.push(...span(current.from, current.to, { class: name, attributes }));
    classes.push(currentLine.range(start));
  }
  if (error) {
    const { from, to } = lineAt(error.at);
    decorations.push(
      Decoration.line({ class: 'cm-error-line' }).range(from),
      ...span(error.at, Math.min(error.at + 1, to), { class: 'cm-error' }),
      Decoration.widget({ widget: new ErrorNote(error.message), block: true, side: 1 }).range(to),
    );
  }
  const pins = [...Map.groupBy(findings, ({ line }) => line)]
    .filter(([line]) => line <= text.lines)
    .map(([line, here]) =>
      new Pin(here.map(({ message }) => message).join('\n\n')).range(text.line(line).from),
    );
  return {
    decorations: Decoration.set(decorations, true),
    classes: RangeSet.of<GutterMarker>(classes, true),
    pins: RangeSet.of<GutterMarker>(pins, true),
  };
}

const drawn = StateField.define({
  create: ({ doc }) => draw({ patches: [], findings: [] }, doc),
  update(old, { effects, changes, newDoc }) {
    const fresh = effects.findLast((effect) => effect.is(setMarks));
    if (fresh) return draw(fresh.value, newDoc);
    return {
      decorations: old.decorations.map(changes),
      classes: old.classes.map(changes),
      pins: old.pins.map(changes),
    };
  },
});

export const marks = (onPin: () => void): Extension => [
  drawn,
  EditorView.decorations.from(drawn, ({ decorations }) => decorations),
  gutterLineClass.from(drawn, ({ classes }) => classes),
  gutter({
    class: 'cm-pins',
    markers: ({ state }) => state.field(drawn).pins,
    domEventHandlers: {
      click(_view, _line, { target }) {
        if ((target as Element).matches('.pin')) onPin();
        return false;
      },
    },
  }),
];
