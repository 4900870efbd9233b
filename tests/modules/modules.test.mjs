// Node's modules. Each case must print what it prints on the Node that runs these tests.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { builtinModules } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { describe, test } from 'node:test';
import { explain } from '../support/explain.mjs';
import { folderOf, glassloop } from '../support/glassloop.mjs';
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

test('each module can be imported, and says nothing as it loads', async () => {
  const quiet = builtinModules.filter((name) => !/^(_|punycode|sys)/.test(name));
  const code = `for (const name of ${JSON.stringify(quiet)}) await import(name)`;
  assert.deepEqual(await glassloop(['run', '-e', code]), { stdout: '', stderr: '', status: 0 });
});

test('what a simulated script reads of the machine and of chance follows only its seed', async () => {
  const code = `const os = require('os'), vm = require('vm'), { randomBytes } = require('crypto');
    console.log(os.cpus(), os.freemem(), os.loadavg(), os.uptime(), process.resourceUsage());
    console.log(randomBytes(9), crypto.randomUUID(), vm.runInNewContext('Math.random()'))`;
  const [first, again, other, real, realAgain] = await Promise.all(
    [['--simulate'], ['--simulate'], ['--simulate', '--seed', '1'], [], []].map(async (options) => {
      const { stdout } = await glassloop(['run', ...options, '-e', code]);
      return { stdout, chance: /<Buffer (.*)> (.*) (.*)/.exec(stdout).slice(1) };
    }),
  );
  assert.equal(first.stdout, again.stdout);
  for (const [one, two] of [
    [first, other],
    [real, realAgain],
  ])
    assert.deepEqual(
      one.chance.filter((value) => two.chance.includes(value)),
      [],
    );
});

test("a simulated script cannot change another process's priority", async () => {
  const before = os.getPriority();
  const code = `require('os').setPriority(${process.pid}, 19)`;
  assert.match((await glassloop(['run', '--simulate', '-e', code])).stderr, /ESRCH/);
  assert.equal(os.getPriority(), before);
});

test('a trace does not look into process.env', async () => {
  const code = 'const { env } = process;\nconsole.log(typeof env);';
  const trace = await explain(['-e', code], { env: { SHORT_SECRET: 'pin' } });
  assert.doesNotMatch(JSON.stringify(trace), /SHORT_SECRET/);
});

const project = folderOf({
  'node_modules/jest/bin/jest.js': '',
  'node_modules/vitest/index.js': '',
  'node_modules/typed/index.ts': '',
});

for (const [words, message] of [
  [['node_modules/jest/bin/jest.js'], /^glassloop: Jest, .* is not supported.*\n$/],
  [['-e', 'import { test } from "vitest"'], /Vitest, .* is not supported/],
  [['-e', 'describe("a")'], /`describe` comes from a test runner/],
  [['-e', 'require("typed/index.ts")'], /ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING/],
  [['-e', 'require("zlib").zstdCompressSync("")'], /Zstandard is not supported/],
  [['-e', 'require("crypto").createCipheriv()'], /crypto.createCipheriv is not supported/],
]) {
  test(`${words.join(' ')} is refused`, async () => {
    const { stderr, status } = await glassloop(['run', ...words], { cwd: project });
    assert.match(stderr, message);
    assert.equal(status, 1);
  });
}

test('TypeScript that cannot be stripped has its line in a trace', async () => {
  const { stdout } = await glassloop(['explain', 'support/enum.ts'], { cwd });
  assert.match(stdout, /Uncaught SyntaxError: TypeScript enum .*\(line 1\b/);
});
