// Every recorded case, on both clocks and under `explain`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { assertQueueOrder, explain } from '../support/explain.mjs';
import { glassloop } from '../support/glassloop.mjs';
import { findCases } from './tools/cases.mjs';

const folder = path.join(import.meta.dirname, 'cases');
const packageCases = path.join(import.meta.dirname, '../packages/cases');
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
const table = readJson(path.join(import.meta.dirname, 'expected-failures.json'));
const lacks = new Map(
  Object.entries(table).flatMap(([reason, names]) => names.map((name) => [name, reason])),
);

// A busy machine can stall any process for longer than a case's margins, the real hosts too. That
// gives another legal order, seldom and by chance, while a wrong rule fails every time and on the
// virtual clock as well.
const clocks = [
  { name: 'virtual clock', options: ['--simulate'], attempts: 1 },
  { name: 'real clock', options: [], attempts: 4 },
];

async function attempt({ base, dir, host, clicks, expected }, options) {
  const input = clicks.flatMap(({ selector, at }) => ['--click', `${selector}@${at}`]);
  const { stdout, stderr, status } = await glassloop(
    ['run', ...options, '--host', host, '--timeout', '20s', ...input, base],
    { cwd: dir },
  );
  const got = { stdout: stdout.split('\n').slice(0, -1), exit: status };
  const recorded = readJson(expected).outcomes.map(({ stdout, exit = 0 }) => ({ stdout, exit }));
  return {
    got,
    stderr,
    recorded,
    passed: recorded.some((outcome) => isDeepStrictEqual(outcome, got)),
  };
}

const cases = findCases([folder, packageCases]).map((found) => ({
  ...found,
  name: found.file.startsWith(folder) ? path.relative(folder, found.file) : `package ${found.base}`,
}));

test('the packages that cases use are installed', () => {
  const installed = fs.existsSync(path.join(packageCases, '../node_modules'));
  assert.ok(installed, 'run `npm ci --ignore-scripts` in tests/packages, as `./dev test` does');
});

test('the table of expected failures names only cases that exist', () => {
  assert.deepEqual(
    [...lacks.keys()].filter((name) => !cases.some((found) => found.name === name)),
    [],
  );
});

for (const { name: clock, options, attempts } of clocks) {
  describe(clock, { concurrency: 2 }, () => {
    for (const found of cases) {
      const reason = lacks.get(found.name);
      test(reason ? `${found.name} fails, needing ${reason}` : found.name, async (context) => {
        let result = await attempt(found, options);
        if (reason)
          return assert.ok(!result.passed, 'it passes: take it out of expected-failures.json');
        for (let left = attempts - 1; left > 0 && !result.passed; left--) {
          context.diagnostic(`tried again after ${JSON.stringify(result.got)}`);
          result = await attempt(found, options);
        }
        if (!result.passed)
          assert.deepEqual(
            { ...result.got, stderr: result.stderr },
            { ...result.recorded[0], stderr: result.stderr },
          );
      });
    }
  });
}

describe('explain', { concurrency: 2 }, () => {
  for (const { name, base, dir, host } of cases.filter((found) => !lacks.has(found.name))) {
    test(name, async () => {
      const trace = await explain(['--host', host, '--timeout', '20s', base], { cwd: dir });
      const run = await glassloop(['run', '--host', host, '--schedule', trace.schedule, base], {
        cwd: dir,
      });
      assert.deepEqual(trace.console, run.stdout.split('\n').slice(0, -1));
      assert.deepEqual(trace.stderr, run.stderr.split('\n').slice(0, -1));
      assert.deepEqual([trace.end.status, trace.notes], [run.status, []]);
      assertQueueOrder(trace);
    });
  }
});
