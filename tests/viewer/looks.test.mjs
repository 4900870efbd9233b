import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { open, serve } from '../support/viewer.mjs';

const address = await serve();

async function assertAccessible({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    axe.run({ iframes: false, resultTypes: ['violations'] }),
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    ),
    [],
  );
}

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds no serious fault in the ${colorScheme} scheme`, async (t) => {
    const machine = await open(t, `${address}#step=5`, { colorScheme });
    await assertAccessible(machine);
    await machine.click('Block the stack', 'switch');
    await machine.press('ArrowRight', 7);
    await machine.findings();
    await assertAccessible(machine);
    for (const name of ['Lesson 1', 'Concepts', 'Compare hosts']) {
      await machine.click(name);
      await machine.page.locator('.gallery, .concepts, .sides').waitFor();
      await assertAccessible(machine);
      await machine.press('Escape');
    }
    await machine.click('Predict');
    await assertAccessible(machine);
    await assertAccessible(
      await open(t, `${address}#lesson=shared-memory/main.mjs&step=9`, { colorScheme }),
    );
  });
}

test('at 1280x720 everything fits, and on a phone nothing sticks out', async (t) => {
  for (const lesson of ['order.js', 'phases.cjs', 'shared-memory/main.mjs', 'clone/page.js']) {
    const { page } = await open(t, `${address}#lesson=${lesson}&step=8`);
    const outside = await page.evaluate(() =>
      [...document.querySelectorAll('.panel')]
        .filter(
          (panel) =>
            panel.getBoundingClientRect().bottom >
            panel.parentElement.getBoundingClientRect().bottom + 1,
        )
        .map((panel) => panel.className),
    );
    assert.deepEqual(outside, [], lesson);
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 720);
    await page.setViewportSize({ width: 390, height: 844 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
});

test('cards fly, unless the user asks for less motion', async (t) => {
  for (const [reducedMotion, flies] of [
    ['no-preference', true],
    ['reduce', false],
  ]) {
    const machine = await open(t, `${address}#step=2`, { reducedMotion });
    const animations = await machine.page.evaluate(async () => {
      await new Promise((done) => setTimeout(done, 200));
      document.body.dispatchEvent(
        new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }),
      );
      await new Promise((done) => setTimeout(done));
      return document.getAnimations().length;
    });
    assert.equal(animations > 0, flies);
  }
});
