import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { execute, folderOf, root } from '../support/glassloop.mjs';

test('without a conda installer the launcher says in one line what to install', async () => {
  const checkout = folderOf({});
  for (const file of ['glassloop', 'dev', 'environment.yml'])
    fs.copyFileSync(path.join(root, file), path.join(checkout, file));
  const tools = folderOf({});
  for (const tool of ['bash', 'dirname', 'readlink', 'mkdir', 'flock']) {
    fs.symlinkSync(
      (await execute('sh', ['-c', `command -v ${tool}`])).stdout.trim(),
      path.join(tools, tool),
    );
  }
  const result = await execute(path.join(checkout, 'glassloop'), ['run', '-e', '1'], {
    env: { PATH: tools },
  });
  assert.match(result.stderr, /^glassloop: install micromamba.*\n$/);
  assert.deepEqual([result.stdout, result.status], ['', 1]);
});
