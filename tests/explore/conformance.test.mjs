// A search finds all that the real hosts were seen to do in a racy case, and nothing more in any
// other. $EXPLORE_RUNS gives each case a longer search.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { findCases } from '../conformance/tools/cases.mjs';
import { explore } from '../support/explore.mjs';

const folder = path.join(import.meta.dirname, '../conformance');
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
const lacking = Object.values(readJson(path.join(folder, 'expected-failures.json'))).flat();
const spell = ({ stdout, exit = 0 }) => JSON.stringify([stdout, exit]);

describe('outcomes', { concurrency: 2 }, () => {
  for (const { file, base, dir, host, clicks, expected } of findCases([`${folder}/cases`])) {
    const name = path.relative(`${folder}/cases`, file);
    if (lacking.includes(name)) continue;
    test(name, async () => {
      const racy = base.includes('.racy.');
      const runs = process.env.EXPLORE_RUNS ?? (racy ? '100' : '8');
      const input = clicks.flatMap(({ selector, at }) => ['--click', `${selector}@${at}`]);
      const { outcomes, unrepeatable } = await explore(
        ['--host', host, '--runs', runs, '--jobs', '1', '--timeout', '20s', ...input, base],
        { cwd: dir },
      );
      const found = outcomes.map(spell);
      const recorded = readJson(expected).outcomes.map(spell);
      assert.equal(unrepeatable, 0);
      assert.deepEqual(racy ? recorded.filter((one) => found.includes(one)) : found, recorded);
    });
  }
});
