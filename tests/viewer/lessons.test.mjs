import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { execute, program, root } from '../support/glassloop.mjs';
import { open, serve } from '../support/viewer.mjs';
import recorded from './lessons.expected.json' with { type: 'json' };

const address = await serve();
const readme = fs.readFileSync(`${root}/examples/README.md`, 'utf8');
const commands = Array.from(readme.matchAll(/^ {4}\.\/glassloop explain (.* examples\/(\S+))$/gm));

test('each lesson prints the same in the viewer, from the command line, and on its real host', async (t) => {
  const machine = await open(t, address);
  // The viewer's page animates, which moves the times of frames.
  const withoutTimes = (lines) => lines.map((line) => line.replace(/[\d.]+ ms/g, 'some ms'));
  for (const [index, [, words, file]] of commands.entries()) {
    const { stdout, stderr } = await execute(
      'sh',
      ['-c', `"$0" run --simulate ${words}`, program],
      { cwd: root },
    );
    const lines = stdout.split('\n').slice(0, -1);
    assert.equal(stderr, '', file);
    if (file in recorded) assert.deepEqual(lines, recorded[file].stdout, file);

    await machine.press('l');
    await machine.page.locator('.gallery li button').nth(index).click();
    assert.notEqual(await machine.text('.account'), '', file);
    assert.deepEqual(withoutTimes(await machine.output()), withoutTimes(lines), file);
    assert.doesNotMatch(await machine.text('.file-tabs'), /(\b\S+\.mjs).*\1/);
  }
  assert.equal(
    await machine.text('.picker-number'),
    `Lesson ${commands.length} of ${commands.length}`,
  );
});

test('chunks of 100 ms keep a timer on time in Node but not in a browser, and chunks of 10 ms in both', async (t) => {
  const firedAt = async (lesson, host) => {
    const [line] = await (await open(t, `${address}#lesson=${lesson}&host=${host}`)).output();
    return Number(/\d+/.exec(line));
  };
  const late = await firedAt('chunks-of-100.js', 'browser');
  assert.ok(late >= 200 && late <= 301, `${late}`);
  assert.ok((await firedAt('chunks-of-100.js', 'node')) <= 102);
  assert.ok((await firedAt('chunks-of-10.js', 'browser')) <= 125);
});

test('the concept page links only to standards and official documentation', async (t) => {
  const machine = await open(t, address);
  await machine.click('Concepts');
  const hosts = await machine.page
    .locator('.concepts a')
    .evaluateAll((links) => links.map(({ host }) => host));
  assert.deepEqual([...new Set(hosts)].sort(), [
    'docs.libuv.org',
    'html.spec.whatwg.org',
    'nodejs.org',
    'tc39.es',
  ]);
});
