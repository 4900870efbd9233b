// Pages as a user meets them. The order of events is in tests/conformance.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { explain } from '../support/explain.mjs';
import { folderOf, glassloop } from '../support/glassloop.mjs';

const runPage = (html, ...options) =>
  glassloop(['run', '--simulate', ...options, 'page.html'], {
    cwd: folderOf({ 'page.html': html }),
  });
const explainPage = (html, ...options) =>
  explain([...options, 'page.html'], { cwd: folderOf({ 'page.html': html }) });
const runScript = (code) => glassloop(['run', '--host', 'browser', '--timeout', '30s', '-e', code]);

test('a page as an editor saves it reports its own lines, with probes too', async () => {
  const html = [
    '\ufeff<!DOCTYPE HTML><TITLE>Привет</TITLE>',
    '<P ID=p ONCLICK="first()">日本語</P><SCRIPT>function first() { let a = 1; null.x; }</SCRIPT>',
    '<SCRIPT>',
    'console.log(document.title, p.textContent); p.onclick();',
    '</SCRIPT >',
  ].join('\r\n');
  const cwd = folderOf({ 'page.html': html });
  const { stdout, stderr } = await glassloop(['run', 'page.html'], { cwd });
  assert.equal(stdout, 'Привет 日本語\n');
  assert.match(stderr, /page\.html:2\n<P ID=p .*\n +\^/);
  assert.deepEqual(stderr.match(/(?<=page\.html:)\d+:\d+/g), ['2:77', '2:18', '4:47']);
  const trace = await explain(['page.html'], { cwd });
  assert.deepEqual([trace.stderr, trace.notes], [stderr.split('\n').slice(0, -1), []]);
});

test('a frame shows the page as it is then, with its values and nothing that runs', async () => {
  const trace = await explainPage(`<!doctype html><p id=p onclick="0">start</p><input id=i><script>
    setTimeout(() => { p.textContent = 'lost'; p.textContent = 'kept'; i.value = 'typed'; }, 100);
  </script>`);
  const pages = trace.events.filter(({ type }) => type === 'paint').map(({ html }) => html);
  assert.equal(pages.length, 2);
  assert.match(pages[0], />start</);
  assert.match(pages[1], />kept<.*value="typed/);
  assert.doesNotMatch(pages.join(), /lost|script|onclick/);
});

test('clicks pile up behind a long task, and go ahead of its timer', async () => {
  const html = `<button onclick="console.log('click', performance.now() > 500)"></button><script>
    setTimeout(() => {
      setTimeout(() => console.log('timer'));
      while (performance.now() < 500);
    }, 10);
  </script>`;
  const trace = await explainPage(html, '--click', 'button@50', '--click', 'button@60');
  assert.deepEqual(trace.console, ['click true', 'click true', 'timer']);
  assert.ok(trace.findings.some(({ kind }) => kind === 'slow-input'));
});

test('a click that cannot be made says why', async () => {
  assert.match((await runPage('<p>', '--click', '#go@5')).stderr, /no element matches '#go'/);
  const { stderr, status } = await runPage('<p>', '--click', 'p[@5');
  assert.deepEqual([/needs a CSS selector/.test(stderr), status], [true, 1]);
});

test('selectors match the mixed-case names of SVG', async () => {
  const { stdout } = await runPage(`<svg viewBox="0 0 1 1"><clipPath /></svg>
    <script>console.log(document.querySelector('[viewBox] > clipPath').tagName);</script>`);
  assert.equal(stdout, 'clipPath\n');
});

test('what we lack names itself', async () => {
  const uses = {
    offsetWidth: 'document.body.offsetWidth',
    getComputedStyle: 'getComputedStyle(document.body)',
    'document.write': 'document.write("")',
    'Leaving the page': 'location.href = "/other"',
    DOMParser: 'new DOMParser()',
  };
  for (const [name, code] of Object.entries(uses)) {
    assert.match((await runScript(code)).stderr, new RegExp(`${name}.* is not supported`));
  }
});

test('deep and wide trees take linear time and no stack', async () => {
  const { stdout, stderr } = await runScript(`
    const { body } = document, n = 100_000;
    body.innerHTML = '<div>'.repeat(n) + '<b id=end>x</b>';
    body.addEventListener('click', () => console.log('click'));
    end.click();
    console.log(body.cloneNode(true).isEqualNode(body), body.innerHTML.length, body.textContent);
    body.innerHTML = '<p>a</p>'.repeat(n);
    console.log(body.querySelectorAll('p:nth-child(2n)').length, [...body.children].length);
    while (body.childNodes.length) body.childNodes[0].remove();
    for (let node = body, i = 0; i < n; i++) node = node.appendChild(document.createElement('i'));
    console.log(body.getElementsByTagName('i').length);`);
  assert.deepEqual([stdout, stderr], ['click\ntrue 1100017 x\n50000 100000\n100000\n', '']);
});

test('a page reads nothing outside its folder', async () => {
  const folder = folderOf({
    'secret.js': 'console.log("leaked")',
    'site-two/secret.js': 'console.log("leaked")',
    'site/own.js': '',
  });
  fs.symlinkSync('../secret.js', path.join(folder, 'site/link.js'));
  fs.symlinkSync('..', path.join(folder, 'site/up'));
  const outside = [
    '../secret.js',
    '/../secret.js',
    './%2e%2e/secret.js',
    './..%2fsecret.js',
    './..\\secret.js',
    './link.js',
    './up/secret.js',
    './own.js%00',
    '../site-two/secret.js',
    `file://${folder}/secret.js`,
    `file://${folder}/site/..%2fsecret.js`,
  ];
  fs.writeFileSync(
    path.join(folder, 'site/page.html'),
    `${outside.map((address) => `<script src="${address}"></script>`).join('')}<script type=module>
      for (const address of ${JSON.stringify([...outside, './own.js'])}) {
        await import(address).then(() => console.log('imported', address), () => {});
        await fetch(address).then(({ ok }) => ok && console.log('fetched', address), () => {});
      }
    </script>`,
  );
  for (const world of [[], ['--simulate']]) {
    const { stdout } = await glassloop(['run', ...world, 'site/page.html'], { cwd: folder });
    assert.equal(stdout, 'imported ./own.js\nfetched ./own.js\n');
  }
});
