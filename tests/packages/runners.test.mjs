import path from 'node:path';
import { test } from 'node:test';
import { likeNode } from '../support/like-node.mjs';

const cwd = path.join(import.meta.dirname, 'runners');

test('a tape file runs as on Node', () => likeNode(['tape.cjs'], { cwd }));

test("mocha's command line runs as on Node", () =>
  likeNode(['../node_modules/mocha/bin/mocha.js', '--reporter', 'tap', 'test/'], { cwd }));
