// Which variables a probe can read where it stands.

// biome-ignore lint/suspicious/noExplicitAny: an ESTree node, from the untyped parser in Node
export type Node = any;

export interface Variable {
  name: string;
  /** Before this offset it may not be initialised yet. */
  readyAt: number;
  /** The `case` that declares it: another case can be reached without running that one. */
  onlyIn?: Node;
}

export interface Scope {
  variables: Variable[];
  outer: Scope | undefined;
  /** The function, or the program, that it belongs to. */
  owner: Node;
  /** Inside `with` there are no probes, since looking up any name could run a trap or a getter. */
  opaque: boolean;
}

export interface Visible {
  name: string;
  /** It belongs to an enclosing function, and so may be read before it is initialised. */
  outer: boolean;
}

const mostVariables = 24;
// A sloppy script may have such a variable, and a class or an async function in it may not name it.
const sometimesReserved =
  /^(await|yield|let|static|implements|interface|package|private|protected|public)$/;

export const isFunction = (node: Node): boolean =>
  /^(Arrow)?Function(Declaration|Expression)$/.test(node.type);

/** In the order of the source. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const key in node) {
    const value = node[key];
    if (Array.isArray(value)) {
      for (const item of value) if (item?.type) children.push(item);
    } else if (typeof value?.type === 'string') {
      children.push(value);
    }
  }
  return children;
}

export function namesIn(pattern: Node): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((property: Node) => namesIn(property.value ?? property));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

const declared = (declaration: Node): string[] =>
  declaration.declarations.flatMap((one: Node) => namesIn(one.id));

/** What these statements declare in their own block. */
export function lexicalVariables(statements: Node[]): Variable[] {
  return statements.flatMap((statement) => {
    const node = (statement?.type.startsWith('Export') && statement.declaration) || statement;
    const from = (names: string[], readyAt: number): Variable[] =>
      names.map((name) => ({ name, readyAt }));
    switch (node?.type) {
      case 'VariableDeclaration':
        return node.kind === 'var' ? [] : from(declared(node), node.end);
      case 'ClassDeclaration':
        return from(namesIn(node.id), node.end);
      case 'FunctionDeclaration':
        return from(namesIn(node.id), 0);
      default:
        return [];
    }
  });
}

/** The `var`s below a node, apart from those of inner functions. */
export function hoistedVariables(node: Node, found: Variable[] = []): Variable[] {
  if (node.type === 'VariableDeclaration' && node.kind === 'var') {
    for (const name of declared(node)) found.push({ name, readyAt: 0 });
  }
  for (const child of childrenOf(node)) {
    if (!isFunction(child) && child.type !== 'StaticBlock' && !child.type.endsWith('Expression'))
      hoistedVariables(child, found);
  }
  return found;
}

/**
 * For each function and the program, the names that the functions inside it mention. A probe reads
 * no other outer variable: doing so would move it to the heap, and keep it alive.
 */
export function capturedNames(program: Node): Map<Node, Set<string>> {
  const captured = new Map<Node, Set<string>>([[program, new Set()]]);
  const owners = [program];
  (function visit(node: Node): void {
    if (node.type === 'Identifier') {
      for (let i = 0; i < owners.length - 1; i++) captured.get(owners[i])?.add(node.name);
    }
    if (isFunction(node)) captured.set(owners[owners.push(node) - 1], new Set());
    for (const child of childrenOf(node)) if (child !== node.id || !isFunction(node)) visit(child);
    if (isFunction(node)) owners.pop();
  })(program);
  return captured;
}

/** Innermost first, and in each scope the most recently declared. */
export function visibleAt(
  offset: number,
  innermost: Scope,
  captured: Map<Node, Set<string>>,
): Visible[] {
  const visible: Visible[] = [];
  const shadowed = new Set<string>();
  for (let scope: Scope | undefined = innermost; scope; scope = scope.outer) {
    const outer = scope.owner !== innermost.owner;
    const mine: Visible[] = [];
    for (let i = scope.variables.length - 1; i >= 0; i--) {
      const { name, readyAt, onlyIn } = scope.variables[i];
      if (shadowed.has(name) || sometimesReserved.test(name)) continue;
      shadowed.add(name);
      const ready = readyAt <= offset && (!onlyIn || readyAt === 0 || offset < onlyIn.end);
      if (outer ? captured.get(scope.owner)?.has(name) : ready) mine.push({ name, outer });
      if (visible.length + mine.length === mostVariables) return [...visible, ...mine.reverse()];
    }
    visible.push(...mine.reverse());
  }
  return visible;
}
