/// <reference lib="dom" />
// Times the viewer in Chromium. Each time ends when the page has been laid out anew.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium, startViewer } from '../tools/browser.mts';
import { median, row, scratch } from './measure.mts';

const shown = 'main[data-stale=false] .step-card';

async function open(page: Page, address: string): Promise<number> {
  await page.goto(address, { waitUntil: 'commit' });
  const time = await page.waitForFunction(
    (selector) => document.querySelector(selector)?.clientHeight && performance.now(),
    shown,
  );
  return Number(await time.jsonValue());
}

function edit(page: Page, text: string): Promise<number> {
  return page.evaluate(async (typed) => {
    const telling = document.querySelector('.telling') as HTMLElement;
    const start = performance.now();
    document.execCommand('insertText', false, `console.log('${typed}');`);
    while (!telling.textContent.includes(`prints "${typed}"`)) {
      await new Promise((done) =>
        new MutationObserver(done).observe(telling, {
          subtree: true,
          childList: true,
          characterData: true,
        }),
      );
    }
    return telling.clientHeight && performance.now() - start;
  }, text);
}

function press(page: Page, key: string): Promise<number> {
  return page.evaluate(async (name) => {
    await new Promise(requestAnimationFrame);
    const number = document.querySelector('.step-number') as HTMLElement;
    const changed = new Promise((done) =>
      new MutationObserver(done).observe(number, { subtree: true, characterData: true }),
    );
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: name, bubbles: true }));
    await changed;
    return number.clientHeight && performance.now() - start;
  }, key);
}

async function report(
  name: string,
  rounds: number,
  time: (round: number) => Promise<number>,
): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) times.push(await time(round));
  row(name, median(times).toFixed(1), Math.max(...times).toFixed(1));
}

/** `longRun` is the options and the script of a run of 100,000 steps. */
export async function timeViewer(glassloop: string, longRun: string[]): Promise<void> {
  await using browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  console.log();
  row('viewer', 'median ms', 'worst ms');

  using lessons = await startViewer(glassloop);
  for (const host of ['browser', 'node']) {
    await page.goto('about:blank');
    await open(page, `${lessons.address}#host=${host}`);
    await page.keyboard.press('e');
    await report(`edit to trace, ${host}`, 11, (round) => edit(page, `${host} ${round}`));
  }

  const trace = path.join(scratch.path, 'long.json');
  execFileSync(glassloop, ['explain', '--format', 'json', '-o', trace, ...longRun]);
  await report('100,000 steps: command', 3, async () => {
    const start = performance.now();
    using viewer = await startViewer(glassloop, trace);
    await open(page, viewer.address);
    return performance.now() - start;
  });
  using viewer = await startViewer(glassloop, trace);
  await report('100,000 steps: page', 5, async () => {
    await page.goto('about:blank');
    return open(page, `${viewer.address}#step=50000`);
  });
  for (const key of ['ArrowRight', 'ArrowLeft', 'ArrowDown'])
    await report(`100,000 steps: ${key}`, 100, () => press(page, key));
}
