// Finding statements and functions in a source. The parser is the editor's, and reads past errors.
import type { SyntaxNode, Tree } from '@lezer/common';
import { configureNesting, parser as html } from '@lezer/html';
import { parser as javascript } from '@lezer/javascript';
import type { Place } from './lane.ts';

export const isPage = (file: string): boolean => /\.html?$/i.test(file);
export const isTypeScript = (file: string): boolean => /\.[cm]?ts$/.test(file);

const page = html.configure({ wrap: configureNesting([{ tag: 'script', parser: javascript }]) });
const typescript = javascript.configure({ dialect: 'ts' });

/** Parsing more would hold the page up. */
export const largestParsed = 300_000;

export class Source {
  readonly file: string;
  readonly text: string;
  #tree: Tree | undefined;
  #lineStarts: number[] | undefined;

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
  }

  get tree(): Tree {
    const parser = isPage(this.file) ? page : isTypeScript(this.file) ? typescript : javascript;
    this.#tree ??= parser.parse(this.text.slice(0, largestParsed));
    return this.#tree;
  }

  get lineStarts(): number[] {
    // The ends that V8 counts, since its line numbers are looked up here.
    this.#lineStarts ??= [
      0,
      ...Array.from(this.text.matchAll(/[\n\u2028\u2029]/g), (end) => end.index + 1),
    ];
    return this.#lineStarts;
  }

  offsetOf({ line, column }: Pick<Place, 'line' | 'column'>): number {
    return Math.min((this.lineStarts[line - 1] ?? Infinity) + column - 1, this.text.length);
  }

  lineOf(offset: number): number {
    return this.lineStarts.findLastIndex((start) => start <= offset) + 1;
  }

  slice(node: { from: number; to: number }): string {
    return this.text.slice(node.from, node.to);
  }

  /** The white space that begins the line. */
  indentAt(offset: number): string {
    const start = this.lineStarts[this.lineOf(offset) - 1];
    return /^[ \t]*/.exec(this.text.slice(start, offset))?.[0] ?? '';
  }

  #around(offset: number, passes: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
    let node: SyntaxNode | null = this.tree.resolveInner(offset, 1);
    while (node && !passes(node)) node = node.parent;
    return node ?? undefined;
  }

  /** The innermost that is one of a list, so that another can follow it. */
  statementAt(offset: number): SyntaxNode | undefined {
    return this.#around(
      offset,
      ({ type, parent }) =>
        type.is('Statement') && /^(Script|Block|SwitchBody)$/.test(parent?.name ?? ''),
    );
  }

  functionAt(offset: number): SyntaxNode | undefined {
    return this.#around(offset, (node) => node.getChild('ParamList') !== null);
  }

  /** The code that starts here: a function's head, a statement without its block, or an expression. */
  codeAt(offset: number, isStatement: boolean): { from: number; to: number } {
    let node = this.tree.resolveInner(offset, 1);
    const fits = (outer: SyntaxNode): boolean =>
      !node.type.is('Statement') &&
      (outer.from === offset ||
        (!isStatement &&
          /^(Member|Call|New)Expression$/.test(outer.name) &&
          outer.from === node.from) ||
        (!isStatement && outer.name === 'MemberExpression'));
    while (node.parent && !node.parent.type.isTop && fits(node.parent)) node = node.parent;
    // What is inside a block, a callback's included, does not run in this step.
    let { to } = node;
    node.cursor().iterate(({ name, from }) => {
      if (name === 'Block' && from > node.from) to = Math.min(to, from);
      return from < to;
    });
    return { from: node.from, to: node.from + this.text.slice(node.from, to).trimEnd().length };
  }
}

const recent: Source[] = [];

export function sourceOf(file: string, text: string): Source {
  let source = recent.find((known) => known.file === file && known.text === text);
  if (!source) {
    source = new Source(file, text);
    recent.unshift(source);
    recent.length = Math.min(recent.length, 16);
  }
  return source;
}
