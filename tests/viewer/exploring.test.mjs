import assert from 'node:assert/strict';
import { test } from 'node:test';
import { glassloop, root } from '../support/glassloop.mjs';
import { open, serve } from '../support/viewer.mjs';

const address = await serve();

test('Explore lists the outcomes, sets two side by side, and opens one', async (t) => {
  const machine = await open(t, `${address}#lesson=lost-update.cjs`);
  assert.equal((await machine.output()).at(-1), 'balance 20');
  await machine.click('Explore');
  await machine.page.locator('.sides').waitFor();
  assert.match((await machine.texts('.outcome'))[0], /Fails.*balance 10/s);
  assert.deepEqual(await machine.texts('[data-parts=true] samp'), ['Bo reads 0', 'Bo reads 10']);
  await machine.click('Open outcome 1');
  assert.equal((await machine.output()).at(-1), 'balance 10');

  await machine.page.waitForURL(/schedule=/);
  await machine.page.reload();
  assert.equal((await machine.output()).at(-1), 'balance 10');
  await machine.click('Back to the usual order');
  assert.equal((await machine.output()).at(-1), 'balance 20');
});

test('at a free choice the other branch can be taken', async (t) => {
  const machine = await open(t, `${address}#host=node`);
  await machine.type(
    "setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));",
  );
  const usual = await machine.output();
  await machine.click('Or else, here');
  assert.deepEqual(await machine.output(), usual.toReversed());
});

test('view replays the schedule of an outcome', async (t) => {
  const file = `${root}/examples/lost-update.cjs`;
  const { stdout } = await glassloop(['explore', '--format', 'json', '--runs', '100', file]);
  const [failure] = JSON.parse(stdout).outcomes;
  const machine = await open(t, await serve('--schedule', failure.schedule, file));
  assert.deepEqual(await machine.output(), failure.stdout);
});
