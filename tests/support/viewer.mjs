// Drives the viewer in real Chromium.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launchChromium, startViewer } from '../../tools/browser.mts';
import { program } from './glassloop.mjs';

const browser = await launchChromium();
after(() => browser.close());

/** Starts `glassloop view` until the test ends, and gives its address. */
export async function serve(...words) {
  const viewer = await startViewer(program, ...words);
  after(viewer[Symbol.dispose]);
  return viewer.address;
}

/** Opens an address in a fresh profile. The test fails if the page throws. */
export async function open(test, address, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    reducedMotion: 'reduce',
    ...options,
  });
  const page = await context.newPage();
  const [errors, requests] = [[], []];
  page.on('pageerror', (error) => errors.push(error));
  context.on('request', (request) => requests.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });

  const texts = (selector) => page.locator(selector).allTextContents();
  const settled = () => page.locator('main[data-stale=false]').waitFor();
  const machine = {
    page,
    requests,
    texts,
    settled,
    text: async (selector) => (await texts(selector)).join('\n'),
    console: () => texts('.console samp'),
    listing: () => machine.text('.cm-line'),
    step: async () => Number(/\d+/.exec(await machine.text('.step-number'))),
    screen: page.frameLocator('.screen iframe').locator('body'),
    async press(key, times = 1) {
      for (let i = 0; i < times; i++) await page.keyboard.press(key);
    },
    async click(name, role = 'button') {
      await page.getByRole(role, { name }).first().click();
      await settled();
    },
    async type(source) {
      await page.locator('.cm-content').click();
      await page.keyboard.press('Control+A');
      await page.keyboard.insertText(source);
      await page.keyboard.press('Escape');
    },
    /** What the whole run prints. */
    async output() {
      await settled();
      await machine.press('End');
      return machine.console();
    },
    async findings() {
      await machine.click(/^Findings\s*\d*$/);
      return machine.text('.finding');
    },
  };
  await page.goto(address);
  await page.locator('.step-card, .predict, .trouble p').first().waitFor();
  return machine;
}
