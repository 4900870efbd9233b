// Cloning and comparing subtrees.
import { setAttribute } from './changes.ts';
import { attributeOf, childrenOf, link, NodeType, TreeNode } from './tree.ts';

function copyOne(node: TreeNode): TreeNode {
  const copy = new TreeNode(node.type, node.name, node.namespace);
  const { data, value, checked, started } = node;
  Object.assign(copy, { data, value, checked, started });
  if (node.content) copy.content = new TreeNode(NodeType.fragment);
  for (const attribute of node.attributes) setAttribute(copy, attribute.name, attribute.value);
  return copy;
}

export function clone(root: TreeNode, deep: boolean): TreeNode {
  const result = copyOne(root);
  const pairs = deep ? [[root, result]] : [];
  for (let pair = pairs.pop(); pair; pair = pairs.pop()) {
    const [node, copy] = pair;
    if (node.content) pairs.push([node.content, copy.content as TreeNode]);
    for (const child of childrenOf(node)) {
      link(copyOne(child), copy);
      pairs.push([child, copy.last as TreeNode]);
    }
  }
  return result;
}

const compared = ['type', 'name', 'namespace', 'data', 'childCount'] as const;

export function areEqual(one: TreeNode, other: TreeNode): boolean {
  const pairs = [[one, other]];
  for (let pair = pairs.pop(); pair; pair = pairs.pop()) {
    const [a, b] = pair;
    const alike =
      compared.every((key) => a[key] === b[key]) &&
      a.attributes.length === b.attributes.length &&
      a.attributes.every(({ name, value }) => attributeOf(b, name) === value);
    if (!alike) return false;
    for (let x = a.first, y = b.first; x && y; x = x.next, y = y.next) pairs.push([x, y]);
  }
  return true;
}
