// Each driver holds a race, so on the real clock it may fail by chance, but only at its own check.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { glassloop } from '../support/glassloop.mjs';

const cwd = path.join(import.meta.dirname, 'races');

describe('race drivers run to their end', { concurrency: 2 }, () => {
  for (const name of fs.readdirSync(cwd)) {
    const hasFix = fs.readFileSync(path.join(cwd, name), 'utf8').includes("=== 'fixed'");
    for (const words of hasFix ? [[name], [name, 'fixed']] : [[name]]) {
      for (const clock of [[], ['--simulate']]) {
        test([...clock, ...words].join(' '), async () => {
          const { stdout, stderr, status } = await glassloop(['run', ...clock, ...words], { cwd });
          if (status === 0) return assert.deepEqual([stdout !== '', stderr], [true, '']);
          assert.match(stderr, /AssertionError/);
          assert.doesNotMatch(stderr, /ifError/);
        });
      }
    }
  }
});
