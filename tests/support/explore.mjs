import assert from 'node:assert/strict';
import { glassloop } from './glassloop.mjs';

/** The JSON result of a search, with its exit status. */
export async function explore(words, options) {
  const { stdout, stderr, status } = await glassloop(
    ['explore', '--format', 'json', ...words],
    options,
  );
  assert.equal(stderr, '');
  const result = JSON.parse(stdout);
  assert.equal(status, result.outcomes.some((outcome) => outcome.fails) ? 1 : 0);
  return result;
}

/** Each outcome's lines, joined by spaces, and sorted. */
export const outputs = (result) => result.outcomes.map(({ stdout }) => stdout.join(' ')).sort();

/** Checks that `run` does with an outcome's schedule what the search said it would. */
export async function assertReplays(result, outcome, options) {
  const words = ['run', '--schedule', outcome.schedule, ...result.arguments];
  const { stdout, status } = await glassloop(words, options);
  assert.deepEqual([stdout.split('\n').slice(0, -1), status], [outcome.stdout, outcome.exit]);
}
