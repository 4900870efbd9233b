// `fs` beside Node's, and what only the simulated disk does.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { explain } from '../support/explain.mjs';
import { execute, folderOf, glassloop, program } from '../support/glassloop.mjs';
import { likeNode } from '../support/like-node.mjs';

const clocks = [[], ['--simulate']];
const simulate = (code, cwd, ...options) =>
  glassloop(['run', '--simulate', ...options, '-e', `const fs = require('fs');${code}`], { cwd });

describe('as on Node', { concurrency: 2 }, () => {
  for (const name of ['errors', 'data', 'trees', 'loop']) {
    test(name, () => likeNode([path.join(import.meta.dirname, 'scripts', `${name}.cjs`)]));
  }

  test('the standard streams are files too', async () => {
    const code = `const fs = require('fs');
      fs.writeSync(1, fs.readFileSync(0, 'utf8').toUpperCase());
      fs.createWriteStream('', { fd: 1, autoClose: false }).end('last\\n');`;
    await likeNode(['-e', code], { input: 'given\n' });
    const trace = await explain(['-e', code], { input: 'given\n' });
    assert.deepEqual(trace.console, ['GIVEN', 'last']);
  });

  test('running out of descriptors is an error, and closing one mends it', async () => {
    const code = `const fs = require('fs'), open = [];
      try { for (;;) open.push(fs.openSync('/dev/null')); } catch (error) { console.log(error.message); }
      fs.readFile('/dev/null', (error) => {
        fs.closeSync(open.pop());
        console.log(error.code, open.length > 50, fs.readFileSync('/dev/null').length);
      });`;
    for (const clock of clocks) {
      const limited = ['-c', 'ulimit -S -n 30 && ulimit -H -n 100 && exec "$@"', 'sh', program];
      const { stdout } = await execute('sh', [...limited, 'run', ...clock, '-e', code]);
      assert.equal(stdout, "EMFILE: too many open files, open '/dev/null'\nEMFILE true 0\n");
    }
  });
});

test('a read that never ends holds up neither process.exit() nor --timeout', async () => {
  const cwd = folderOf({});
  await execute('mkfifo', ['pipe'], { cwd });
  const read = "require('fs').createReadStream('pipe', { flags: 'r+' }).resume();";
  const exited = await glassloop(['run', '-e', `${read} setTimeout(process.exit, 20, 4)`], { cwd });
  const stopped = await glassloop(['run', '--timeout', '200ms', '-e', read], { cwd });
  assert.deepEqual([exited.status, stopped.status], [4, 124]);
});

describe('the simulated disk', { concurrency: 2 }, () => {
  test('leaves the real one as it was, by every route', async () => {
    const cwd = folderOf({ a: 'a', b: 'b', c: 'c', 'dir/d': 'd', log: '' });
    fs.symlinkSync('a', path.join(cwd, 'link'));
    fs.linkSync(path.join(cwd, 'b'), path.join(cwd, 'hard'));
    const survey = () =>
      ['.', 'a', 'b', 'c', 'dir', 'dir/d', 'log'].map((name) =>
        fs.statSync(path.join(cwd, name), { bigint: true }),
      );
    const code = `const fs = require('fs');
      fs.writeFileSync('link', 'through a link');
      fs.writeSync(fs.openSync('hard', 'r+'), 'B');
      fs.appendFileSync('/dev/fd/' + fs.openSync('c'), ' reopened');
      for (const file of [3, '/dev/fd/3']) try { fs.writeFileSync(file, 'x'); } catch {}
      fs.chmodSync('c', 0o600);
      fs.utimesSync('c', 0, 0);
      fs.cpSync('dir', 'copy', { recursive: true });
      fs.renameSync('dir', 'moved');
      fs.rm('moved', { recursive: true }, () => {
        console.log(...['a', 'b', 'c', 'copy/d'].map((name) => fs.readFileSync(name, 'utf8')));
        fs.writeFileSync('/dev/stdout', fs.readdirSync('.').join());
      });`;
    const before = survey();
    const inherited = ['-c', 'exec "$@" 3>>log', 'sh', program];
    const { stdout } = await execute('sh', [...inherited, 'run', '--simulate', '-e', code], {
      cwd,
    });
    assert.equal(stdout, 'through a link B c reopened d\na,b,c,copy,hard,link,log');
    assert.deepEqual(survey(), before);
  });

  test('takes its times from the virtual clock, and its names from the seed', async () => {
    const code = `setTimeout(() => {
      const folder = fs.mkdtempSync('t');
      const { mtime, ino } = fs.statSync(folder);
      const random = Buffer.alloc(4);
      fs.readSync(fs.openSync('/dev/urandom'), random);
      console.log(mtime.toISOString(), folder, ino, random);
    }, 3600e3)`;
    const [first, again, other] = await Promise.all(
      ['1', '1', '2'].map((seed) => simulate(code, folderOf({}), '--seed', seed)),
    );
    assert.match(first.stdout, /^2026-01-01T01:00:00.000Z t\w{6} /);
    assert.equal(again.stdout, first.stdout);
    assert.notEqual(other.stdout.split(' ')[1], first.stdout.split(' ')[1]);
  });

  test('is full at 1 GiB, until something is removed', async () => {
    const { stdout } = await simulate(
      `const block = Buffer.alloc(64 << 20);
      try { for (;;) fs.appendFileSync('big', block); } catch (error) { console.log(error.code); }
      console.log(Math.round(fs.statSync('big').size / 2 ** 30));
      fs.unlinkSync('big');
      fs.writeFileSync('small', block);
      console.log('room again');`,
      folderOf({}),
    );
    assert.equal(stdout, 'ENOSPC\n1\nroom again\n');
  });

  test('refuses a named pipe, which something real could be waiting on', async () => {
    const cwd = folderOf({});
    await execute('mkfifo', ['pipe'], { cwd });
    const { stderr } = await simulate("fs.writeFileSync('pipe', 'x')", cwd);
    assert.match(stderr, /opening the device or pipe 'pipe' is not supported/);
  });

  test('lets a loop that waits for a file end', async () => {
    const code = "fs.mkdir('d', () => {}); while (!fs.existsSync('d')); console.log('there')";
    assert.equal((await simulate(code, folderOf({}))).stdout, 'there\n');
  });

  test('holds an operation back for the lateness that a schedule gives', async () => {
    const code = "fs.stat('.', () => console.log(Date.now() % 1000)); setTimeout(() => {}, 5)";
    const late = async (schedule) => (await simulate(code, '.', '--schedule', schedule)).stdout;
    assert.equal(await late('v1,pool-report.1=1'), '20\n');
    assert.equal(await late('v1,lateness=300,pool-report.1=1'), '300\n');
  });
});

test('explain follows a request from the pool to the poll phase', async () => {
  const cwd = folderOf({
    'a.txt': 'text',
    'main.cjs': `const fs = require('node:fs');
      fs.readFile('a.txt', 'utf8', (_, text) => console.log(text));
      fs.stat('a.txt', () => console.log('stat'));`,
  });
  const { jobs, steps } = await explain(['main.cjs'], { cwd });
  const read = jobs.find(({ label }) => label === 'readFile of a.txt from line 2');
  assert.deepEqual([read.kind, read.queue], ['I/O callback', 'poll']);
  const asked = steps.find(({ text }) => text.includes('starts a readFile of a.txt'));
  assert.deepEqual(asked.waiting, [read.id]);
  const answered = steps.find(({ job }) => job === read.id);
  assert.equal(answered.phase, 'poll');
  assert.match(answered.text, /has finished.* the stat of a.txt from line 3 can come first/);
});
