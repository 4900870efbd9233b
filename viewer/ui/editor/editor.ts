// The editor shows the listing of the active file, and turns what is typed into edits of the original.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { html } from '@codemirror/lang-html';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { ChangeSet, EditorState, Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, type ViewUpdate } from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';
import { computed, effect } from '@preact/signals';
import { listingOf, originalOf } from '../../model/scenario.ts';
import { isPage, isTypeScript, largestParsed, sourceOf } from '../../model/syntax.ts';
import { editProject, predicting } from '../../state/actions.ts';
import { canRun } from '../../state/page-data.ts';
import { runToLine } from '../../state/playback.ts';
import { activeFile, failure, isStale, scenario, shown, step } from '../../state/session.ts';
import { kindOfStep } from '../kinds.tsx';
import { tab } from '../panels/tab.ts';
import { type Marks, marks, setMarks } from './marks.ts';

const listing = computed(() => listingOf(scenario.value, activeFile.value, shown.value?.base));

const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.tagName], class: 'code-keyword' },
  { tag: [tags.string, tags.regexp, tags.attributeValue], class: 'code-string' },
  { tag: [tags.number, tags.bool, tags.null, tags.attributeName], class: 'code-number' },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.function(tags.definition(tags.variableName)),
    ],
    class: 'code-call',
  },
  { tag: [tags.comment, tags.meta], class: 'code-comment' },
]);

// The text never changes under the user's hands. If the switches would not make this listing of the
// edited original, their code becomes part of the file, and they go off.
function onEdit({ changes, state }: ViewUpdate): void {
  if (changes.empty) return;
  const [file, before, typed] = [activeFile.value, listing.value, `${state.doc}`];
  const { project, whatIfs } = scenario.value;
  const base = shown.value?.base;
  const { text } = originalOf(project, file, base);
  const edits: { from: number; to: number; insert: Text }[] = [];
  changes.iterChanges((from, to, _newFrom, _newTo, insert) => {
    edits.push({ from: before.toOriginal(from), to: before.toOriginal(to, 'to'), insert });
  });
  const mapped = ChangeSet.of(edits, text.length);
  const files = { ...project.files, [file]: `${mapped.apply(Text.of(text.split('\n')))}` };
  const moved = whatIfs.map((whatIf) =>
    whatIf.file === file ? { ...whatIf, at: mapped.mapPos(whatIf.at, 1) } : whatIf,
  );
  const after = listingOf(
    { ...scenario.value, project: { ...project, files }, whatIfs: moved },
    file,
    base,
  );
  if (after.text === typed && after.patches.length === before.patches.length)
    editProject({ files }, moved);
  else
    editProject(
      { files: { ...files, [file]: typed } },
      whatIfs.filter((whatIf) => whatIf.file !== file),
    );
}

function runToCursor({ state }: EditorView): boolean {
  runToLine(state.doc.lineAt(state.selection.main.head).number);
  return true;
}

const stateFor = (file: string, doc: string): EditorState =>
  EditorState.create({
    doc,
    extensions: [
      marks(() => (tab.value = 'findings')),
      lineNumbers({
        domEventHandlers: {
          click({ state }, { from }) {
            runToLine(state.doc.lineAt(from).number);
            return true;
          },
        },
      }),
      history(),
      indentOnInput(),
      bracketMatching(),
      keymap.of([{ key: 'Mod-Enter', run: runToCursor }, ...defaultKeymap, ...historyKeymap]),
      isPage(file)
        ? html({ autoCloseTags: false })
        : javascript({ typescript: isTypeScript(file) }),
      syntaxHighlighting(highlighter),
      EditorView.lineWrapping,
      EditorState.readOnly.of(!canRun),
      EditorView.editable.of(canRun),
      EditorView.contentAttributes.of({ 'aria-label': `The text of ${file}`, tabindex: '0' }),
      EditorView.updateListener.of(onEdit),
    ],
  });

function currentMarks(): Marks {
  const [file, { text, patches }] = [activeFile.value, listing.value];
  const source = sourceOf(file, text);
  const result: Marks = { patches, findings: [] };
  const { place: broken, message = '' } = failure.value ?? {};
  if (broken?.file === file) {
    const original = originalOf(scenario.value.project, file, shown.value?.base);
    result.error = { at: listing.value.toListing(original.offsetOf(broken)), message };
  }
  if (!step.value || !shown.value || isStale.value || predicting.value) return result;

  result.findings = shown.value.run.findings.flatMap(({ place, message }) =>
    place?.file === file ? { line: place.line, message } : [],
  );
  const { place, type } = step.value;
  if (place?.file !== file) return result;
  const at = source.offsetOf(place);
  const range =
    at < largestParsed
      ? source.codeAt(at, type === 'statement' || type === 'fold')
      : { from: at, to: at };
  result.current = { ...range, kind: kindOfStep(step.value), isRunning: type !== 'start' };
  return result;
}

/** Returns what takes it down again. */
export function mountEditor(parent: HTMLElement): () => void {
  const view = new EditorView({ parent });
  // Each file keeps its undo history, until something other than typing changes its text.
  const states = new Map<string, EditorState>();
  let showing = '';
  let lastStep: unknown;
  const stop = effect(() => {
    const [file, { text }, next] = [activeFile.value, listing.value, currentMarks()];
    const name = `${scenario.value.project.entry}\n${file}`;
    states.set(showing, view.state);
    const known = states.get(name);
    const state = known && `${known.doc}` === text ? known : stateFor(file, text);
    const { scrollTop } = view.scrollDOM;
    if (state !== view.state) view.setState(state);
    if (name === showing) view.scrollDOM.scrollTop = scrollTop;
    showing = name;
    const moved = step.value !== lastStep && !view.hasFocus;
    lastStep = step.value;
    const scroll =
      moved && next.current ? [EditorView.scrollIntoView(next.current.from, { yMargin: 40 })] : [];
    view.dispatch({ effects: [setMarks.of(next), ...scroll] });
  });
  return () => {
    stop();
    view.destroy();
  };
}
