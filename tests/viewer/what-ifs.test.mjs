import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folderOf } from '../support/glassloop.mjs';
import { open, serve } from '../support/viewer.mjs';

const address = await serve();
const row = (machine, name) => machine.page.locator('.words-row', { hasText: name }).first();

test('blocking the stack makes a frame late and a click wait, and freezes the screen', async (t) => {
  const machine = await open(t, address);
  await machine.click('Block the stack for 200 ms', 'switch');
  assert.match(await machine.listing(), /'A'\);\nconst until = Date.now\(\) \+ 200;\nwhile /);
  await row(machine, 'prints "D"').click();
  assert.match(await machine.text('.screen'), /Frozen 200 ms, 12 frames lost/);
  assert.match(await machine.text('.telling'), /frame 200 ms late, and has dropped about 12/);
  assert.match(await machine.text('.telling'), /click is handled after waiting 100 ms/);
  assert.deepEqual(await machine.output(), ['A', 'D', 'C', 'B']);
  assert.doesNotMatch(await machine.text('.screen'), /Frozen/);

  await machine.click('Block the stack for 200 ms', 'switch');
  assert.doesNotMatch(await machine.listing(), /until/);
});

test('a chain of microtasks keeps out the timer, every frame and the clicks', async (t) => {
  const machine = await open(t, address);
  await machine.click('Chain microtasks forever', 'switch');
  assert.match(
    await machine.listing(),
    /function again\(\) \{\n {2}console.log\('C'\);\n {2}queueMicrotask\(again\);\n\}/,
  );
  assert.deepEqual(await machine.output(), ['A', 'D', 'C']);
  assert.match(await machine.text('.console'), /C× \d,\d+/);
  assert.equal(await machine.text('.station[data-on=true]'), 'microtasks');
  assert.match(await machine.text('.screen'), /Frozen/);
  assert.equal(await machine.page.locator('.bar[data-kind=frame]').count(), 0);
  assert.equal((await machine.texts('.queue .card[data-kind=click]')).length, 3);
  assert.equal((await machine.texts('.queue .card[data-kind=timer]')).length, 1);
  assert.match(await machine.findings(), /3 clicks piled up/);
});

test('a chain of timeouts lets frames and clicks in, and is clamped', async (t) => {
  const machine = await open(t, address);
  await machine.click('Chain timeouts forever', 'switch');
  assert.match(await machine.listing(), /console.log\('B'\);\n {2}setTimeout\(again, 0\);/);
  assert.match(await machine.text('.telling'), /a browser waits at least 4 ms/);
  assert.deepEqual(await machine.output(), ['A', 'D', 'C', 'B']);
  assert.ok((await machine.page.locator('.bar[data-kind=frame]').count()) >= 17);
  assert.equal(await machine.screen.innerText(), 'Clicks: 3');
  assert.equal(await machine.findings(), '');
});

test('the switches combine, on Node too', async (t) => {
  const machine = await open(t, `${address}#host=node`);
  for (const name of ['Block', 'Chain timeouts', 'Chain microtasks'])
    await machine.click(name, 'switch');
  assert.match(
    await machine.listing(),
    /until[\s\S]*setTimeout\(again[\s\S]*queueMicrotask\(again/,
  );
  assert.deepEqual(await machine.output(), ['A', 'D', 'C']);
  assert.match(await machine.findings(), /kept out timers and I\/O/);
});

test('the run in words offers each switch beside its step, and plays it', async (t) => {
  const machine = await open(t, address);
  const offers = await machine.texts('.offer');
  assert.equal(offers.length, 3);
  assert.match(offers[1], /Chain microtasks forever\(\) => console.log\('C'\)function again/);
  await row(machine, 'prints "D"').click();
  await machine.page.locator('li:has([aria-current=true]) .offer').click();
  await machine.page.getByRole('button', { name: 'Pause' }).waitFor();
  assert.match(await machine.listing(), /'D'\);\nconst until/);
});

test('typing away from a switch keeps it, and typing at it turns it off', async (t) => {
  const machine = await open(t, address);
  await machine.click('Block the stack', 'switch');
  await machine.press('e');
  await machine.press('Control+Home');
  await machine.page.keyboard.insertText("console.log('first');\n");
  await machine.press('Escape');
  assert.deepEqual(await machine.output(), ['first', 'A', 'D', 'C', 'B']);
  assert.match(await machine.listing(), /'A'\);\nconst until/);
  await machine.page.locator('.cm-line', { hasText: "'A'" }).click();
  await machine.press('End');
  await machine.page.keyboard.type('\nconsole.log(2)');
  assert.match(await machine.listing(), /'A'\);\nconsole.log\(2\)\nconst until/);
  await machine.type("console.log('only');");
  assert.deepEqual(await machine.output(), ['only']);
  assert.equal(await machine.page.getByRole('switch', { checked: true }).count(), 0);
});

test("they work on a page's inline script, and on a script with no callback", async (t) => {
  const folder = folderOf({
    'page.html':
      "<p>text</p>\r\n<script>\r\nsetTimeout((word) => console.log(word), 5, 'hi');\r\n</script>",
    'plain.js': "\ufeff#!/usr/bin/env node\r\nconsole.log('one')",
  });
  const page = await open(t, await serve(`${folder}/page.html`));
  await page.click('Chain timeouts', 'switch');
  assert.deepEqual(await page.output(), ['hi']);
  assert.match(await page.text('.console'), /× \d\d/);

  const plain = await open(t, await serve(`${folder}/plain.js`));
  await plain.click('Chain microtasks', 'switch');
  assert.match(await plain.findings(), /Starvation/);
});
