// Real Chromium and a running viewer, for the tests, the benchmark and the README's picture.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { type Browser, chromium } from 'playwright-core';

const flags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** $CHROMIUM, or the one on the PATH, or else the one that `./dev` had Playwright install. */
export function launchChromium(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH?.split(path.delimiter)
      .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => path.join(folder, name)))
      .find((file) => fs.existsSync(file));
  return chromium.launch({ executablePath, args: flags });
}

export interface Viewer extends Disposable {
  address: string;
}

/** Resolves once it listens. */
export async function startViewer(program: string, ...words: string[]): Promise<Viewer> {
  const child = spawn(program, ['view', '--port', '0', '--no-open', ...words], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  for await (const address of createInterface(child.stdout)) {
    return { address, [Symbol.dispose]: () => void child.kill() };
  }
  throw new Error('the viewer printed no address');
}
