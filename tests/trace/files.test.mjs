import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertQueueOrder, explain } from '../support/explain.mjs';
import { folderOf, glassloop, program, root } from '../support/glassloop.mjs';

const cwd = folderOf({ 'plain.json': '{"a": 1}', 'script.js': 'console.log(1)' });
const order = path.join(root, 'examples/order.js');
const inFolder = (...words) => glassloop(words, { cwd });
const read = (name) => fs.readFileSync(path.join(cwd, name), 'utf8');
const write = (name, content) => fs.writeFileSync(path.join(cwd, name), content);

test('a saved trace tells the same story as its script, however its JSON is laid out', async () => {
  await inFolder('explain', '--format', 'json', '-o', 'saved.json', order);
  write(
    'pretty.trace',
    `\ufeff${JSON.stringify(JSON.parse(read('saved.json')), null, 2).replaceAll('\n', '\r\n')}`,
  );
  const direct = await inFolder('explain', order);
  assert.deepEqual(await inFolder('explain', 'saved.json'), direct);
  assert.deepEqual(await inFolder('explain', 'pretty.trace'), direct);
  assert.equal((await inFolder('explain', '--format', 'json', order)).stdout, read('saved.json'));
  assert.equal(
    (await inFolder('explain', '--format', 'json', 'saved.json')).stdout,
    read('saved.json'),
  );
});

test('a trace of format 1 still opens', async () => {
  const trace = await explain([path.join(import.meta.dirname, 'format-1.trace')]);
  assert.deepEqual(trace.console, ['fired']);
  assert.deepEqual(
    trace.findings.map(({ kind }) => kind),
    ['long-task', 'late-timer'],
  );
  assert.ok(trace.steps.some(({ variables }) => variables?.start));
});

test('a trace that cannot be trusted is refused with the cause', async () => {
  const good = fs.readFileSync(path.join(import.meta.dirname, 'format-1.trace'), 'utf8');
  for (const [content, cause] of [
    [good.slice(0, 900), /cut short/],
    [good.replace('"version":1', '"version":2'), /format 2/],
    [good.replace('"events":[', '"events":[@'), /corrupt at byte/],
    [good.replace('"type":"created"', '"type":"due"'), /refers to something/],
    [good.replace('"type":"created"', '"type":7'), /wrong type/],
    [read('plain.json'), /not a Glassloop trace/],
  ]) {
    write('bad.json', content);
    const { stderr, status } = await inFolder('explain', 'bad.json');
    assert.match(stderr, cause);
    assert.equal(status, 1);
  }
});

test('no output is written over its input', async () => {
  assert.equal((await inFolder('explain', '-o', 'script.js', 'script.js')).status, 2);
  assert.equal((await inFolder('run', '--trace', 'script.js', 'script.js')).status, 2);
  assert.equal(read('script.js'), 'console.log(1)');
});

test('a real run records its jobs', async () => {
  assert.deepEqual(await inFolder('run', '--trace', 'real.json', order), {
    stdout: 'A\nD\nC\nB\n',
    stderr: '',
    status: 0,
  });
  assert.equal(JSON.parse(read('real.json')).simulated, false);
  const trace = await explain(['real.json'], { cwd });
  assertQueueOrder(trace);
  assert.deepEqual(trace.console, ['A', 'D', 'C', 'B']);
  assert.deepEqual(
    trace.jobs.filter(({ line }) => line).map(({ kind, line }) => `${kind}:${line}`),
    ['timeout:3', 'microtask:4'],
  );
});

test('--report gives the findings of a real run', async () => {
  const { stderr } = await inFolder('run', '--report', path.join(root, 'examples/late-timer.js'));
  assert.match(
    stderr,
    /long-task .*late-timer\.js:8.*spinning on the clock.*late-timer .*late-timer\.js:4/s,
  );
});

async function startEndless(...options) {
  const child = spawn(
    program,
    ['run', ...options, '-e', '\nsetInterval(() => console.log("beat"), 5)'],
    { cwd },
  );
  await once(child.stdout, 'data');
  child.stdout.resume();
  return child;
}

test('Ctrl-C prints the report and finishes the trace', async () => {
  const child = await startEndless('--report', '--trace', 'stopped.json');
  child.kill('SIGINT');
  const [report, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  assert.match(report, /never-exits .*:2\n.*1 interval/s);
  assert.equal(status, 130);
  assert.equal(JSON.parse(read('stopped.json')).events.at(-1).cause, 'interrupted');
});

test('a run that is killed leaves a trace that opens', async () => {
  const child = await startEndless('--trace', 'killed.json');
  while (!read('killed.json').includes('"text":"beat')) await sleep(10);
  child.kill('SIGKILL');
  await once(child, 'close');
  const trace = await explain(['killed.json'], { cwd });
  assert.equal(trace.console[0], 'beat');
  assert.match(trace.notes[0], /breaks off/);
});
