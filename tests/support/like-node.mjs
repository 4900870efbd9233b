// Compares the program with the Node that runs the tests, which is the release that we follow.
import assert from 'node:assert/strict';
import { execute, glassloop } from './glassloop.mjs';

const { NODE_TEST_CONTEXT: _, ...env } = process.env;

export const onNode = (words, options) => execute(process.execPath, words, { env, ...options });

/** Takes out durations, and stack frames, of which we show only the user's. */
export const steady = (text) =>
  text
    .replace(/ \([\d.]+m?s\)|(?<=duration_ms:?) [\d.]+/g, '')
    .replace(/\n +at .*?(?=( \{)?$)/gm, '')
    .replace(/\[(\w*Error\b[^\n]*?)\]( \{|$)/gm, '$1$2');

/** Checks the output and the exit status on both clocks, and gives Node's. */
export async function likeNode(words, options) {
  const outcome = ({ stdout, status }) => ({ stdout: steady(stdout), status });
  const expected = outcome(await onNode(words, options));
  assert.notEqual(expected.stdout, '');
  for (const clock of [[], ['--simulate']]) {
    const got = await glassloop(['run', ...clock, ...words], options);
    assert.deepEqual({ ...outcome(got), stderr: got.stderr }, { ...expected, stderr: got.stderr });
  }
  return expected;
}
