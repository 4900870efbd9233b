// https://dom.spec.whatwg.org/#interface-characterdata
import { internal, shapeInterfaces, showAs } from '../../web/interfaces.ts';
import { insert, setData } from './changes.ts';
import { Node, nodeOf } from './node.ts';
import { createData, NodeType, type TreeNode } from './tree.ts';
import { failure, textOrEmpty, wrap, wrapperClasses } from './wrappers.ts';

/** The text before, inside and after a range. */
function cut(node: Node, name: string, offset: number, count: number): string[] {
  const { data } = nodeOf(node);
  const start = offset >>> 0;
  const end = start + (count >>> 0);
  if (start <= data.length) return [data.slice(0, start), data.slice(start, end), data.slice(end)];
  const reason = `The offset ${start} is greater than the node's length (${data.length}).`;
  throw failure([name, 'CharacterData'], 'IndexSizeError', reason);
}

function edit(node: Node, name: string, offset: number, count: number, text: unknown): void {
  const [before, , after] = cut(node, name, offset, count);
  setData(nodeOf(node), `${before}${text}${after}`);
}

export class CharacterData extends Node {
  get data(): string {
    return nodeOf(this).data;
  }
  set data(value: unknown) {
    setData(nodeOf(this), textOrEmpty(value));
  }
  get length(): number {
    return nodeOf(this).data.length;
  }

  substringData(offset: number, count: number): string {
    return cut(this, 'substringData', offset, count)[1];
  }
  appendData(text: unknown): void {
    edit(this, 'appendData', nodeOf(this).data.length, 0, text);
  }
  insertData(offset: number, text: unknown): void {
    edit(this, 'insertData', offset, 0, text);
  }
  deleteData(offset: number, count: number): void {
    edit(this, 'deleteData', offset, count, '');
  }
  replaceData(offset: number, count: number, text: unknown): void {
    edit(this, 'replaceData', offset, count, text);
  }
}

export class Text extends CharacterData {
  constructor(data: unknown = '', node: TreeNode | undefined = undefined) {
    super(internal, data === internal && node ? node : createData(`${data}`));
  }

  splitText(offset: number): Node {
    const node = nodeOf(this);
    const [kept, , rest] = cut(this, 'splitText', offset, 0);
    const second = createData(rest);
    setData(node, kept);
    if (node.parent) insert(second, node.parent, node.next);
    return wrap(second);
  }
}

export class Comment extends CharacterData {
  constructor(data: unknown = '', node: TreeNode | undefined = undefined) {
    super(internal, data === internal && node ? node : createData(`${data}`, NodeType.comment));
  }
}

shapeInterfaces(CharacterData, Text, Comment);
showAs(CharacterData, ['data']);
wrapperClasses.set(NodeType.text, Text).set(NodeType.comment, Comment);
