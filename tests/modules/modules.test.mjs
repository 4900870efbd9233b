// Node's modules. Each case must print what it prints on the Node that runs these tests.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { explain } from '../support/explain.mjs';
import { glassloop } from '../support/glassloop.mjs';
import { likeNode, onNode, steady } from '../support/like-node.mjs';

const cwd = path.join(import.meta.dirname, 'cases');

describe('as on Node', { concurrency: 2 }, () => {
  for (const name of fs.readdirSync(cwd).filter((entry) => entry !== 'support')) {
    test(name, async () => {
      const expected = await likeNode([name], { cwd });
      const trace = await explain(['--timeout', '60s', name], { cwd });
      assert.equal(steady(`${trace.console.join('\n')}\n`), expected.stdout);
    });
  }

  for (const options of [
    ['--test-name-pattern', '/ALPHA/i', '--test-name-pattern=first'],
    ['--test-skip-pattern', 'beta'],
    ['--test-reporter', 'tap'],
    ['--test-reporter', 'dot'],
  ]) {
    test(options.join(' '), () => likeNode([...options, 'test-runner-import.mjs'], { cwd }));
  }
});

test('a trace shows TypeScript as it was written, statement by statement', async () => {
  const { stdout } = await glassloop(['explain', '--statements', 'typescript.ts'], { cwd });
  assert.match(
    stdout.replace(/\s+/g, ' '),
    /runs: const shapes: Array<Shape> = wrap<Shape>\(square\);/,
  );
});

test('text with no file may be TypeScript', async () => {
  const words = ['-e', 'const n: number = 1; console.log(n)'];
  assert.deepEqual(await glassloop(['run', ...words]), await onNode(words));
});
