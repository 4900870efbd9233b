// Feeds the page to the parser a script at a time, so that each script sees only what precedes it.
import { unsupported } from '../../library/index.ts';
import { native, settings } from '../../native.ts';
import { readEntry, runEntry } from '../scripts.ts';
import { queueTask, TaskType } from '../tasks.ts';
import { setPageSource } from './inline-code.ts';
import { contentLoaded, setReadyState } from './lifecycle.ts';
import { type PageParser, pageParser } from './parser.ts';
import { deferredScripts, type PendingScript, prepareScript } from './script-elements.ts';
import { addButton } from './stage.ts';
import { createElement, documentNode, link, NodeType, TreeNode, textOf } from './tree.ts';

/** Text that ends at a script's end tag, or else at the end of the page or of a `write`. */
interface Piece {
  text: string;
  /** Where that tag starts in the page, or -1. */
  endTag: number;
}

function split(text: string, inPage: boolean): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const tag of text.matchAll(/<\/script(?:[\s/][^<>]*)?>/gi)) {
    const end = tag.index + tag[0].length;
    pieces.push({ text: text.slice(from, end), endTag: inPage ? tag.index : -1 });
    from = end;
  }
  return [...pieces, { text: text.slice(from), endTag: -1 }];
}

let awaitsEnd = false;

function endParsing(): void {
  if (!awaitsEnd) return;
  awaitsEnd = false;
  setReadyState('interactive');
  deferredScripts.run(contentLoaded);
}

// Chromium ends parsing in a task of its own, so what the scripts have queued goes first.
function finishParsing(): void {
  awaitsEnd = true;
  queueTask(TaskType.event, endParsing, native.pageEndDelay());
}

// When it has waited for a script, that task is sometimes in the queue before the script runs.
function beforeFetchedScript(): void {
  if (native.hurriesParser()) queueTask(TaskType.event, endParsing);
}

class Loader {
  readonly #parse: PageParser = pageParser();
  /** Last first. */
  readonly #pieces: Piece[];
  #blocker: PendingScript | undefined;
  /** How many pieces lie after the place where the running script writes. */
  #afterInsertion: number | undefined;
  /** While the parser waits for its first script, the browser fetches the others. */
  #preloaded = false;

  constructor(text: string) {
    this.#pieces = split(text, true).reverse();
  }

  resume(): void {
    this.#parseUntil(0);
    const blocker = this.#blocker;
    if (!blocker) {
      this.#parse('', true);
      finishParsing();
      return;
    }
    blocker.whenFetched(() => {
      this.#blocker = undefined;
      this.#preloaded = true;
      beforeFetchedScript();
      this.#withInsertionPoint(() => blocker.run());
      this.resume();
    }, this.#preloaded);
  }

  /** Returns false if no script of the parser's is running. */
  write(text: string): boolean {
    const after = this.#afterInsertion;
    if (after === undefined) return false;
    this.#pieces.splice(after, 0, ...split(text, false).reverse());
    this.#parseUntil(after);
    return true;
  }

  #withInsertionPoint(steps: () => void): void {
    const outer = this.#afterInsertion;
    this.#afterInsertion = this.#pieces.length;
    steps();
    this.#afterInsertion = outer;
  }

  #parseUntil(left: number): void {
    while (this.#pieces.length > left && !this.#blocker) {
      const { text, endTag } = this.#pieces.pop() as Piece;
      const script = this.#parse(text, false);
      if (!script) continue;
      // A checkpoint, if the stack is empty, so that observers hear of what was parsed.
      native.invoke(() => {});
      this.#withInsertionPoint(() => {
        const blocker = prepareScript(script, endTag < 0 ? -1 : endTag - textOf(script).length);
        this.#blocker ??= blocker;
      });
    }
  }
}

let loader: Loader | undefined;

export function writeToPage(text: string): void {
  if (loader?.write(text)) return;
  throw unsupported('document.write, except from a script that the parser of a page is running,');
}

export function loadPage(): void {
  // The parser would do this to line ends, and offsets must agree with it.
  const text = readEntry('page').replace(/\r\n?/g, '\n');
  setPageSource(text);
  loader = new Loader(text);
  loader.resume();
}

/** Runs a lone script as if it ended the body of an empty page. */
export function loadScript(): void {
  const html = createElement('html');
  const parts = [
    new TreeNode(NodeType.doctype, 'html'),
    html,
    createElement('head'),
    createElement('body'),
  ];
  for (const [index, node] of parts.entries()) {
    link(node, index < 2 ? documentNode : html);
    node.connected = true;
  }
  if (settings.staged) addButton(parts[3]);
  beforeFetchedScript();
  runEntry(() => setReadyState('interactive'));
  finishParsing();
}
