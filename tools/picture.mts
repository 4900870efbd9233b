// Takes the README's picture of the viewer.
//
//     node tools/picture.mts GLASSLOOP FILE
import { launchChromium, startViewer } from './browser.mts';

const [program, file] = process.argv.slice(2);
using viewer = await startViewer(program);
await using browser = await launchChromium();
const page = await browser.newPage({
  viewport: { width: 1280, height: 720 },
  deviceScaleFactor: 1.5,
  reducedMotion: 'reduce',
});
await page.goto(viewer.address);
await page.getByRole('switch', { name: 'Block the stack' }).click();
await page.getByText('12 frames dropped').waitFor();
await page.getByRole('button', { name: /prints "D"/ }).click();
await page.mouse.move(0, 0);
await page.screenshot({ path: file });
