// Standard input and signals.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { explain } from '../support/explain.mjs';
import { execute, folderOf, glassloop, program } from '../support/glassloop.mjs';

const input = 'é€\r\n'.repeat(30_000);
const folder = folderOf({ 'input.txt': input });
const countLines = `
  let count = 0;
  require('readline').createInterface({ input: process.stdin, crlfDelay: Infinity })
    .on('line', (line) => { count += line === 'é€'; })
    .on('close', () => console.log(count));`;

for (const options of [[], ['--simulate']]) {
  const words = ['run', ...options, '-e'];

  test(`${words.join(' ')} reads a pipe, a file and nothing`, async () => {
    assert.equal((await glassloop([...words, countLines], { input })).stdout, '30000\n');
    for (const [file, count] of [
      ['input.txt', 30_000],
      ['/dev/null', 0],
    ]) {
      const shell = ['-c', `exec "$@" < ${file}`, 'sh', program, ...words, countLines];
      assert.equal((await execute('sh', shell, { cwd: folder })).stdout, `${count}\n`);
    }
  });

  test(`${words.join(' ')} ends once it pauses an input that is still open`, async () => {
    const code = `process.stdin.once('data', () => { process.stdin.pause(); console.log('done'); })`;
    const child = spawn(program, [...words, code]);
    child.stdin.on('error', () => {}).write(input);
    assert.deepEqual(await Promise.all([text(child.stdout), once(child, 'exit')]), [
      'done\n',
      [0, null],
    ]);
    child.stdin.destroy();
  });
}

test('explain gives both of its runs the same input', async () => {
  assert.deepEqual((await explain(['--timeout', '30s', '-e', countLines], { input })).console, [
    '30000',
  ]);
});

for (const options of [[], ['--trace', path.join(folder, 'trace.json')]]) {
  test(`a signal from outside reaches its listener ${options[0] ?? ''}`, async () => {
    const code = `
      const timer = setInterval(() => {}, 1000);
      process.on('SIGINT', (name) => { console.log(name); clearInterval(timer); });
      console.log('ready');`;
    const child = spawn(program, ['run', ...options, '-e', code]);
    await once(child.stdout, 'readable');
    child.kill('SIGINT');
    assert.deepEqual(await Promise.all([text(child.stdout), once(child, 'exit')]), [
      'ready\nSIGINT\n',
      [0, null],
    ]);
  });
}

test('a signal that nobody listens for ends the run', async () => {
  const code = `
    process.on('exit', () => console.log('exit')).on('SIGTERM', console.log).off('SIGTERM', console.log);
    process.kill(process.pid);
    setTimeout(console.log, 5000, 'alive');`;
  assert.deepEqual(await glassloop(['run', '-e', code]), {
    stdout: '',
    stderr: '',
    status: 'SIGTERM',
  });
  assert.deepEqual(await glassloop(['run', '--simulate', '-e', code]), {
    stdout: '',
    stderr: '',
    status: 143,
  });
});

test('a simulated run sends no real signal', async (context) => {
  const bystander = spawn('sleep', ['60']);
  context.after(() => bystander.kill());
  const { stderr } = await glassloop(['run', '--simulate', '-e', `process.kill(${bystander.pid})`]);
  assert.match(stderr, /kill ESRCH/);
  assert.deepEqual([bystander.exitCode, bystander.signalCode], [null, null]);
});
