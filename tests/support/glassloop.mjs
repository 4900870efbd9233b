// Runs the built program, which `./dev test` names in $GLASSLOOP.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { after } from 'node:test';

export const root = path.resolve(import.meta.dirname, '../..');
export const program = process.env.GLASSLOOP ?? path.join(root, 'build/release/bin/glassloop');

export async function execute(command, words, { input = '', ...options } = {}) {
  const { TSAN_OPTIONS } = process.env;
  if (options.env && TSAN_OPTIONS) options.env = { ...options.env, TSAN_OPTIONS };
  const child = spawn(command, words, { timeout: 120_000, ...options });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, status: code ?? signal };
}

export const glassloop = (words, options) => execute(program, words, options);

/** Makes a folder of files that lasts until the tests end. */
export function folderOf(files) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'glassloop-')));
  after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}
