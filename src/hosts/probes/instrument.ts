// Puts a probe before each statement and at the entry of each function. Probes are only ever
// inserted, on the same line, and never wrap an expression, so they leave line numbers, the order
// of jobs and V8's error messages as they were.
import {
  capturedNames,
  childrenOf,
  hoistedVariables,
  isFunction,
  lexicalVariables,
  type Node,
  namesIn,
  type Scope,
  type Variable,
  type Visible,
  visibleAt,
} from './scopes.ts';

/** In the order of `SourceKind` in engine/compile.hpp. */
export const SourceKind = { script: 0, function: 1, module: 2 } as const;

/** The two global constants through which probes report. No reflection can list them. */
export const names = { counters: '$glassloopLeft', step: '$glassloopStep' } as const;

export interface Site {
  node: Node;
  functionName: string;
  /** For the probe at a function's entry, where the function ends. Otherwise 0. */
  functionEnd: number;
  variables: Visible[];
}

/** Fixed text, or the probe of a site. */
export interface Insertion {
  offset: number;
  what: string | Site;
}

// Running one of these does nothing, or is the same as running what is inside it.
const silent =
  /^(FunctionDeclaration|ImportDeclaration|ExportAllDeclaration|EmptyStatement|BlockStatement)$/;

function isSilent(statement: Node): boolean {
  const exported = statement.type.startsWith('Export') ? statement.declaration : statement;
  return !exported || statement.directive !== undefined || silent.test(exported.type);
}

function nameOf(fn: Node, parent: Node): string {
  const key = fn.id ?? parent.id ?? parent.key ?? parent.left?.property ?? parent.left;
  return (parent.computed && !fn.id ? undefined : key?.name) ?? '';
}

class Planner {
  readonly insertions: Insertion[] = [];
  readonly #captured: Map<Node, Set<string>>;
  #scope: Scope;
  #functionName = '';

  constructor(program: Node) {
    this.#captured = capturedNames(program);
    const variables = [...hoistedVariables(program), ...lexicalVariables(program.body)];
    this.#scope = { variables, outer: undefined, owner: program, opaque: false };
    this.#statements(program.body);
  }

  #probe(offset: number, node: Node, functionEnd = 0): void {
    if (this.#scope.opaque) return;
    const variables = visibleAt(offset, this.#scope, this.#captured);
    this.insertions.push({
      offset,
      what: { node, functionName: this.#functionName, functionEnd, variables },
    });
  }

  #text(offset: number, what: string): void {
    this.insertions.push({ offset, what });
  }

  #within(variables: Variable[], visit: () => void, changes: Partial<Scope> = {}): void {
    const outer = this.#scope;
    this.#scope = { ...outer, variables, outer, ...changes };
    visit();
    this.#scope = outer;
  }

  #statements(statements: Node[]): void {
    for (const statement of statements) {
      if (!isSilent(statement)) this.#probe(statement.start, statement);
      this.#visit(statement, statement);
    }
  }

  // The body of an `if` or a loop. One that does nothing still needs a probe, to count its turns.
  #body(body: Node, parent: Node): void {
    if (body.type === 'FunctionDeclaration') {
      this.#visit(body, parent);
      return;
    }
    const idle = body.type === 'BlockStatement' ? body.body.every(isSilent) : isSilent(body);
    this.#text(body.start, '{');
    if (idle && parent.type !== 'IfStatement') this.#probe(body.start, parent);
    this.#statements([body]);
    this.#text(body.end, '}');
  }

  #function(fn: Node, parent: Node): void {
    const { body } = fn;
    const outerName = this.#functionName;
    this.#functionName = nameOf(fn, parent);
    const parameters = fn.params.flatMap(namesIn).map((name: string) => ({ name, readyAt: 0 }));
    const statements: Node[] | undefined = body.type === 'BlockStatement' ? body.body : undefined;
    const locals = statements ? [...hoistedVariables(body), ...lexicalVariables(statements)] : [];
    this.#within(
      parameters,
      () => {
        for (const parameter of fn.params) this.#visit(parameter, fn);
        this.#scope.variables.push(...locals);
        if (statements) {
          const lastDirective = statements.findLast(
            (statement) => statement.directive !== undefined,
          );
          const offset = lastDirective?.end ?? body.start + 1;
          this.#text(offset, ';');
          this.#probe(offset, { ...fn, end: body.start }, fn.end);
          this.#statements(statements);
        } else {
          this.#text(body.start, '{');
          this.#probe(body.start, body, fn.end);
          this.#text(body.start, 'return ');
          this.#visit(body, fn);
          this.#text(body.end, '}');
        }
      },
      { owner: fn },
    );
    this.#functionName = outerName;
  }

  #children(node: Node, bodies: Node[] = []): void {
    for (const child of childrenOf(node)) {
      if (bodies.includes(child)) this.#body(child, node);
      else this.#visit(child, node);
    }
  }

  #visit(node: Node, parent: Node): void {
    if (isFunction(node)) {
      this.#function(node, parent);
      return;
    }
    switch (node.type) {
      case 'BlockStatement':
      case 'StaticBlock':
        this.#within(lexicalVariables(node.body), () => this.#statements(node.body));
        break;
      case 'SwitchStatement': {
        this.#visit(node.discriminant, node);
        const inCase = (onlyIn: Node): Variable[] =>
          lexicalVariables(onlyIn.consequent).map((variable) => ({ ...variable, onlyIn }));
        this.#within(node.cases.flatMap(inCase), () => {
          for (const { test, consequent } of node.cases) {
            if (test) this.#visit(test, node);
            this.#statements(consequent);
          }
        });
        break;
      }
      case 'CatchClause':
        this.#within(
          namesIn(node.param).map((name) => ({ name, readyAt: 0 })),
          () => this.#children(node),
        );
        break;
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        this.#within(lexicalVariables([node.init ?? node.left]), () =>
          this.#children(node, [node.body]),
        );
        break;
      case 'WithStatement':
        this.#within([], () => this.#children(node, [node.body]), { opaque: true });
        break;
      case 'IfStatement':
        this.#children(node, [node.consequent, node.alternate]);
        break;
      default:
        this.#children(node);
    }
  }
}

/** Throws if the parser cannot read the text. The insertions come in order. */
export function plan(
  parse: (text: string, options: object) => Node,
  text: string,
  kind: number,
): Insertion[] {
  const program = parse(text, {
    ecmaVersion: 'latest',
    sourceType: ['script', 'commonjs', 'module'][kind],
    allowHashBang: true,
    preserveParens: true,
  });
  return new Planner(program).insertions.sort((a, b) => a.offset - b.offset);
}

/** A probe counts itself down, and past zero costs no more than that. */
export function probeText(number: number, { variables }: Site): string {
  const values = variables.map(({ name, outer }) => (outer ? `,()=>${name}` : `,${name}`)).join('');
  return `if(--${names.counters}[${number}]>=0)try{${names.step}(${number}${values})}catch{}`;
}
