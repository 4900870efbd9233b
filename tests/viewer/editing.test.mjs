import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { folderOf, glassloop } from '../support/glassloop.mjs';
import { open, serve } from '../support/viewer.mjs';

const address = await serve();

test('an edit reruns, survives a reload, and can be reset', async (t) => {
  const machine = await open(t, address);
  await machine.type("queueMicrotask(() => console.log('second'));\nconsole.log('first');");
  assert.deepEqual(await machine.output(), ['first', 'second']);
  await machine.page.reload();
  assert.deepEqual(await machine.output(), ['first', 'second']);
  await machine.click('Reset');
  assert.deepEqual(await machine.output(), ['A', 'D', 'C', 'B']);
  await machine.click('Restore my edits');
  assert.deepEqual(await machine.output(), ['first', 'second']);
});

test('a syntax error shows at its line, and the old trace looks stale', async (t) => {
  const machine = await open(t, `${address}#step=5`);
  await machine.type('let a = 1;\nconsole.log(a +);\nlet b;');
  assert.match(await machine.page.locator('.cm-error-note').innerText(), /^SyntaxError/);
  assert.equal(await machine.text('.cm-error-line'), 'console.log(a +);');
  assert.equal(await machine.text('main[data-stale=true] .stale-tag'), 'Out of date');
  assert.deepEqual(await machine.console(), ['A', 'D']);
  await machine.type("JSON.parse('{');");
  assert.match((await machine.output())[0], /SyntaxError/);
});

test('a click on the screen is a real click at the current time', async (t) => {
  const machine = await open(t, address);
  await machine.type(`document.body.innerHTML = '<p>one</p><p>two</p>';
addEventListener('click', (e) => console.log(e.isTrusted, e.target.textContent.slice(0, 3), Math.round(performance.now())));
setTimeout(() => console.log('timer'), 40);`);
  await machine.settled();
  await machine.page.locator('.words-row', { hasText: 'prints "timer"' }).click();
  const { x, y } = await machine.screen.getByText('two').boundingBox();
  await machine.page.mouse.click(x + 5, y + 5);
  await machine.page.waitForURL(/click=/);
  assert.match(await machine.text('.step-card'), /A click arrives/);
  assert.match((await machine.output())[1], /^true two 41$/);
});

test('a script can be given a page and a worker', async (t) => {
  const machine = await open(t, address);
  await machine.click('+ HTML');
  await machine.click('+ Worker');
  await machine.click('order.js');
  await machine.type(
    "const worker = new Worker('worker.js');\nworker.onmessage = ({ data }) => { message.textContent = data; };\nworker.postMessage('echo');",
  );
  await machine.output();
  assert.equal(await machine.screen.locator('p').innerText(), 'echo');
});

test('source and output in any script are shown whole, with the right code marked', async (t) => {
  const folder = folderOf({ 'мой файл.js': "const 挨拶 = '😀 مرحبا'; console.log(挨拶);" });
  const machine = await open(t, await serve(`${folder}/мой файл.js`));
  await machine.press('ArrowRight', 2);
  assert.equal(await machine.text('.cm-running'), 'console.log(挨拶);');
  assert.deepEqual(await machine.console(), ['😀 مرحبا']);
  assert.equal(await machine.text('.file-tabs'), 'мой файл.js');
});

test('view FILE follows the file and what it loads, and never writes to it', async (t) => {
  const folder = folderOf({
    'main.js': "console.log(require('./word.js'));",
    'word.js': "module.exports = 'one';",
  });
  const machine = await open(t, await serve(`${folder}/main.js`));
  const prints = async (word) => {
    await machine.page.locator('.words-row', { hasText: `prints "${word}"` }).waitFor();
    assert.deepEqual(await machine.output(), [word]);
  };
  await prints('one');
  fs.writeFileSync(`${folder}/word.js`, "module.exports = 'three';");
  await prints('three');
  fs.writeFileSync(`${folder}/main.js`, "console.log('saved');");
  await prints('saved');

  await machine.type("require('fs').writeFileSync(__filename, ''); console.log('typed');");
  await prints('typed');
  assert.equal(fs.readFileSync(`${folder}/main.js`, 'utf8'), "console.log('saved');");
  fs.writeFileSync(`${folder}/main.js`, "console.log('saved again');");
  await machine.page.getByText('The file has changed on the disk').waitFor();
  await prints('typed');
  await machine.click('Reset');
  await prints('saved again');
});

test('a script that needs a browser gets one, and says so', async (t) => {
  const machine = await open(
    t,
    await serve('-e', "requestAnimationFrame(() => console.log('frame'))"),
  );
  assert.deepEqual(await machine.output(), ['frame']);
  assert.equal(await machine.text('.segments [aria-pressed=true]'), 'Browser');
  await machine.findings();
  assert.match(await machine.text('.findings'), /run again with --host browser/);
});

test('a saved trace opens, simulated or real, and cannot be changed', async (t) => {
  const folder = folderOf({ 'a.js': "setImmediate(() => console.log('later'));" });
  await glassloop(['explain', '--format', 'json', '-o', `${folder}/a.json`, `${folder}/a.js`]);
  await glassloop(['run', '--trace', `${folder}/a.trace`, `${folder}/a.js`]);
  fs.rmSync(`${folder}/a.js`);
  for (const name of ['a.json', 'a.trace']) {
    const machine = await open(t, await serve(`${folder}/${name}`));
    assert.deepEqual(await machine.output(), ['later']);
    assert.match(await machine.listing(), /setImmediate/);
    assert.match(await machine.text('.read-only'), /Read-only: a saved trace/);
  }
});

test('an endless script is cut short, and a runaway one leaves the server standing', async (t) => {
  const machine = await open(t, await serve('--timeout', '1s', '--max-memory', '64M'));
  await machine.type('setInterval(() => {}, 1000);');
  await machine.output();
  assert.match(await machine.text('.step-card'), /run further.*has not ended after 10,000 tasks/);
  await machine.type('while (true);');
  await machine.output();
  assert.match(await machine.text('.step-card'), /after 1s of real time/);
  await machine.type('new Array(1e8).fill(0);');
  await machine.page.locator('.trouble p, main[data-stale=false]').waitFor();
  await machine.type("console.log('still here');");
  assert.deepEqual(await machine.output(), ['still here']);
});
