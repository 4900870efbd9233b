// Known races in real packages. $EXPLORE_RUNS gives the fixed releases a longer search.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertReplays, explore } from '../support/explore.mjs';

const cwd = path.join(import.meta.dirname, '../packages/races');
const patiently = ['--timeout', '30s'];

for (const name of fs.readdirSync(cwd)) {
  test(`${name} fails within 200 runs, and its schedule repeats that`, async () => {
    const result = await explore([...patiently, '--runs', '200', name], { cwd });
    const [failure] = result.outcomes;
    assert.ok(failure.fails);
    assert.match(failure.stderr.join('\n'), /AssertionError/);
    assert.ok(failure.departures.length >= 1 && failure.departures.length <= 2);
    assert.ok(result.outcomes.some(({ usual, fails }) => usual && !fails));
    await assertReplays(result, failure, { cwd });
  });
}

for (const name of [
  'mkdirp-shared-parent.cjs',
  'generic-pool-shutdown-leak.cjs',
  'write-file-atomic-last-write.cjs',
]) {
  test(`${name} stays clean with the fixed release`, async () => {
    const runs = process.env.EXPLORE_RUNS ?? '300';
    const result = await explore([...patiently, '--runs', runs, name, 'fixed'], { cwd });
    assert.equal(result.first_failure_run, null);
    assert.ok(result.exhaustive || result.runs === Number(runs));
  });
}
