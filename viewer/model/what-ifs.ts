// What each switch does to a source.
import type { SyntaxNode } from '@lezer/common';
import type { Source } from './syntax.ts';

export const whatIfKinds = ['block', 'microtasks', 'timeouts'] as const;
export type WhatIfKind = (typeof whatIfKinds)[number];

export const blockTime = 200;

export const whatIfNames: Record<WhatIfKind, string> = {
  block: `Block the stack for ${blockTime} ms`,
  microtasks: 'Chain microtasks forever',
  timeouts: 'Chain timeouts forever',
};

export interface WhatIf {
  kind: WhatIfKind;
  file: string;
  /** The start of a function that is to queue itself, or else of a statement to add code after. */
  at: number;
}

export interface Edit {
  kind: WhatIfKind;
  from: number;
  to: number;
  text: string;
  /** Orders the edits that are at one place. */
  rank: number;
}

type Change = Omit<Edit, 'kind'>;

const Rank = { head: 0, own: 1, beforeBody: 5, afterBody: 6, last: 7, tail: 11 } as const;

const insertion = (at: number, text: string, rank: number): Change => ({
  from: at,
  to: at,
  text,
  rank,
});

function unusedName({ text }: Source, wanted: string): string {
  let name = wanted;
  // A word in a comment counts too, which does no harm.
  for (let number = 2; new RegExp(`\\b${name}\\b`).test(text); number++) name = wanted + number;
  return name;
}

const queueing = (kind: WhatIfKind, callback: string): string =>
  kind === 'microtasks' ? `queueMicrotask(${callback});` : `setTimeout(${callback}, 0);`;

/** Whether it can be given a name, and call itself by that. */
export function canQueueItself(source: Source, node: SyntaxNode): boolean {
  if (node.name === 'ArrowFunction')
    return !/\b(arguments|super|new\.target)\b/.test(source.slice(node));
  return /^Function(Expression|Declaration)$/.test(node.name) && !node.getChild('Star');
}

/** Nothing after it would run, so lines are added before it. */
export const leaves = ({ name }: SyntaxNode): boolean =>
  /^(Return|Throw|Break|Continue)Statement$/.test(name);

function addLines(source: Source, statement: SyntaxNode, lines: string[], rank: number): Change {
  const indent = `\n${source.indentAt(statement.from)}`;
  if (leaves(statement)) return insertion(statement.from, lines.join(indent) + indent, rank);
  const rest = /^[ \t]*(\/\/.*)?(?=\n|$)/.exec(source.text.slice(statement.to));
  if (rest) return insertion(statement.to + rest[0].length, indent + lines.join(indent), rank);
  const separator = source.text[statement.to - 1] === ';' ? ' ' : '; ';
  return insertion(statement.to, separator + lines.join(' '), rank);
}

function callOf(source: Source, node: SyntaxNode, name: string): string {
  const list = source.slice(node.getChild('ParamList') as SyntaxNode).replace(/^\(|\)$/g, '');
  const given = /^[\p{ID_Continue}$,\s]*$/u.test(list) ? list.trim() : '...arguments';
  if (/\bthis\b/.test(source.slice(node)))
    return `() => ${name}.call(this${given && `, ${given}`})`;
  return given ? `() => ${name}(${given})` : name;
}

function queueItself(source: Source, node: SyntaxNode, kind: WhatIfKind, order: number): Change[] {
  const [parameters, body] = [node.getChild('ParamList'), node.lastChild] as SyntaxNode[];
  const ownName = node.getChild('VariableDefinition');
  const name = ownName ? source.slice(ownName) : unusedName(source, 'again');
  const line = queueing(kind, callOf(source, node, name));
  const [text, indent] = [source.slice(body), `\n${source.indentAt(node.from)}`];
  const changes: Change[] = [];

  if (node.name === 'ArrowFunction') {
    const list = source.slice(parameters).replace(/^[^(].*/, '($&)');
    const head = `${node.getChild('async') ? 'async ' : ''}function ${name}${list} `;
    changes.push({ from: node.from, to: body.from, text: head, rank: Rank.head });
    if (/\bthis\b/.test(text)) changes.push(insertion(node.to, '.bind(this)', Rank.tail + 1));
  } else if (!ownName) {
    const spaced = source.text[parameters.from - 1] === ' ' ? name : ` ${name}`;
    changes.push(insertion(parameters.from, spaced, Rank.head));
  }

  // The new line reads best at the end, but goes first unless the end is sure to be reached.
  const last = /^\{?(\s*console\.\w+\([^()`.]*\);?)*\s*\}?$/.test(text) && !/\bawait\b/.test(text);
  if (body.name !== 'Block') {
    return [
      ...changes,
      insertion(body.from, '{', Rank.head + 0.5),
      insertion(
        last ? body.to : body.from,
        `${indent}  ${line}`,
        (last ? Rank.last : Rank.own) + order,
      ),
      insertion(body.from, `${indent}  ${last ? '' : 'return '}`, Rank.beforeBody),
      insertion(body.to, ';', Rank.afterBody),
      insertion(body.to, `${indent}}`, Rank.tail),
    ];
  }
  const at = body.from + (last ? text.slice(0, -1).trimEnd().length : 1);
  const inline = /[{;]/.test(source.text[at - 1]) ? ' ' : '; ';
  const added = (text.includes('\n') ? `${indent}  ` : inline) + line;
  return [...changes, insertion(at, added, Rank.last + order)];
}

/** Empty if the source no longer has anything at that place. */
export function editsFor({ kind, at }: WhatIf, source: Source): Edit[] {
  const order = whatIfKinds.indexOf(kind);
  const callback = kind === 'block' ? undefined : source.functionAt(at);
  const statement = source.statementAt(at);
  let changes: Change[] = [];
  if (callback?.from === at && canQueueItself(source, callback)) {
    changes = queueItself(source, callback, kind, order);
  } else if (statement && kind === 'block') {
    const end = unusedName(source, 'until');
    const lines = [`const ${end} = Date.now() + ${blockTime};`, `while (Date.now() < ${end});`];
    changes = [addLines(source, statement, lines, Rank.own)];
  } else if (statement) {
    const name = unusedName(source, kind === 'microtasks' ? 'spin' : 'beat');
    const lines = queueing(kind, `function ${name}() { ${queueing(kind, name)} }`);
    changes = [addLines(source, statement, [lines], Rank.own + order)];
  }
  return changes.map((change) => ({ ...change, kind }));
}
