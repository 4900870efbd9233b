import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { folderOf, glassloop, root } from '../support/glassloop.mjs';
import { open, serve } from '../support/viewer.mjs';

const out = folderOf({});

async function openOffline(t, file) {
  const machine = await open(t, `${pathToFileURL(file)}`, { offline: true });
  t.after(() =>
    assert.deepEqual(
      machine.requests.filter((url) => !url.startsWith('file:')),
      [],
    ),
  );
  return machine;
}

async function exported(t, name, ...words) {
  const file = `${out}/${name}.html`;
  const { status, stderr } = await glassloop(['explain', '--format', 'html', '-o', file, ...words]);
  assert.deepEqual([status, stderr], [0, '']);
  return openOffline(t, file);
}

test('an export opens from disk with its what-ifs and both hosts, and is read-only', async (t) => {
  const machine = await exported(t, 'order', '--host', 'browser', `${root}/examples/order.js`);
  assert.deepEqual(await machine.output(), ['A', 'D', 'C', 'B']);
  assert.match(await machine.text('.read-only'), /Read-only/);
  await machine.page.locator('.cm-content').click();
  await machine.page.keyboard.type('zzz');
  assert.doesNotMatch(await machine.listing(), /zzz/);

  await machine.click('Block the stack', 'switch');
  assert.match(await machine.findings(), /dropped about 12 frames/);
  await machine.click('Chain timeouts', 'switch');
  await machine.output();
  assert.match(await machine.text('.console'), /B× \d\d/);
  await machine.click('Node');
  await machine.click('Chain microtasks', 'switch');
  assert.deepEqual(await machine.output(), ['A', 'D', 'C']);
  assert.equal(await machine.page.getByRole('switch', { checked: true }).count(), 3);
});

test('the button saves what is in the editor, at the step that is in view', async (t) => {
  const machine = await open(t, await serve());
  await machine.type("console.log('</script><!--');\nconsole.log('two');");
  await machine.settled();
  await machine.press('ArrowRight');
  const [download] = await Promise.all([
    machine.page.waitForEvent('download'),
    machine.click('Export'),
  ]);
  await download.saveAs(`${out}/button.html`);
  const copy = await openOffline(t, `${out}/button.html`);
  assert.deepEqual(await copy.console(), ['</script><!--']);
});

test("a teacher's folder becomes one page, with predict mode", async (t) => {
  const folder = folderOf({
    '2 ticks.cjs':
      "// Ticks come first.\r\nPromise.resolve().then(() => console.log('b'));\r\nprocess.nextTick(() => console.log('a'));\r\n",
    '10 page/index.html': '<script src="code.js"></script>',
    '10 page/code.js': 'console.log(document.readyState); null.x;',
    '.secret.js': 'hidden words',
  });
  const machine = await exported(t, 'class', folder);
  assert.ok(!fs.readFileSync(`${out}/class.html`, 'utf8').includes('hidden words'));
  assert.equal(await machine.text('.account'), 'Ticks come first.');
  await machine.click('Predict');
  for (const name of 'ab')
    await machine.page.locator('.pool').getByRole('button', { name }).click();
  await machine.click('Check my order');
  await machine.click('Watch it run');
  await machine.click('Lesson 1 of 2');
  await machine.click('10 page');
  const [first, error] = await machine.output();
  assert.equal(first, 'loading');
  assert.match(error, /at 10 page\/code\.js:1/);
});

test('what cannot be exported is refused, and leaves no file', async () => {
  const folder = folderOf({ 'empty/notes.txt': '', 'wide.js': Buffer.from('\ufeff1', 'utf16le') });
  for (const [name, message] of [
    ['empty', /no script or page/],
    ['wide.js', /UTF-16/],
    ['missing.js', /cannot read/],
  ]) {
    const { status, stderr } = await glassloop([
      'explain',
      '--format',
      'html',
      '-o',
      `${folder}/out.html`,
      `${folder}/${name}`,
    ]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual(fs.readdirSync(folder), ['empty', 'wide.js']);
});
