import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { glassloop, root } from '../support/glassloop.mjs';

const driver = path.join(import.meta.dirname, 'driver.cjs');
const files = fs
  .readdirSync(path.join(root, 'node_modules/promises-aplus-tests/lib/tests'))
  .filter((name) => name.endsWith('.js'));

describe('Promises/A+', { concurrency: 2 }, () => {
  for (const options of [['--simulate'], []]) {
    test(['run', ...options].join(' '), async () => {
      const result = await glassloop(['run', ...options, driver, ...files]);
      assert.deepEqual(result, { stdout: '872 passed\n', stderr: '', status: 0 });
    });
  }
});
