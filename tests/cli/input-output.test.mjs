import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { execute, folderOf, glassloop, program } from '../support/glassloop.mjs';

const shell = (command, ...words) => execute('bash', ['-c', command, program, ...words]);

test("what follows FILE is the script's", async () => {
  const cwd = folderOf({ 'words.js': 'console.log(process.argv.slice(2).join(" "))' });
  assert.equal(
    (await glassloop(['run', 'words.js', '--simulate', '-e', '--', '-h'], { cwd })).stdout,
    '--simulate -e -- -h\n',
  );
});

test('a script can come from standard input or a pipe', async () => {
  assert.equal((await glassloop(['run', '-'], { input: 'console.log(await 1)' })).stdout, '1\n');
  assert.equal((await shell('"$0" run <(echo "console.log(2)")')).stdout, '2\n');
});

const clean = 'const text = `a\nb`;\nconsole.log(text.length, "é🦊");\n';
for (const [name, text] of Object.entries({
  'byte order mark': `\ufeff${clean}`,
  crlf: clean.replaceAll('\n', '\r\n'),
  shebang: `#!/usr/bin/env node\n${clean}`,
  'mark and shebang': `\ufeff#!/usr/bin/env node\r\n${clean}`,
  'no final newline': `${clean}// the end`,
  'путь 100% #1?': clean,
})) {
  test(`a file runs as a clean one does: ${name}`, async () => {
    const cwd = folderOf({
      [`${name}.js`]: text,
      [`${name}/main.mjs`]: 'import "./inner.mjs"',
      [`${name}/inner.mjs`]: text,
    });
    for (const host of ['node', 'browser']) {
      for (const file of [`${name}.js`, `${name}/main.mjs`]) {
        assert.deepEqual(await glassloop(['run', '--host', host, file], { cwd }), {
          stdout: '3 é🦊\n',
          stderr: '',
          status: 0,
        });
      }
    }
  });
}

for (const ending of ['process.exit(0)', 'throw new Error("the end")']) {
  test(`a slow pipe gets both streams whole and in order before ${ending}`, async () => {
    const code = `for (let i = 0; i < 30000; i++) [console.log, console.error, (n) => process.stdout.write(n + "\\n")][i % 3](i);\n${ending}`;
    const { stdout } = await shell('"$0" run -e "$1" 2>&1 | (sleep 0.2; cat)', code);
    assert.ok(stdout.startsWith(Array.from({ length: 30000 }, (_, i) => `${i}\n`).join('')));
  });
}

test('output is out before the script hangs', async () => {
  const child = spawn(program, [
    'run',
    '--timeout',
    '60s',
    '-e',
    'console.log("ready"); while (true);',
  ]);
  const [chunk] = await once(child.stdout, 'data');
  child.kill('SIGKILL');
  assert.equal(`${chunk}`, 'ready\n');
});

test('a reader that leaves ends the run, and a full disk is reported', async () => {
  assert.deepEqual(await shell('"$0" run -e "for (;;) console.log(1)" | head -n 1'), {
    stdout: '1\n',
    stderr: '',
    status: 0,
  });
  const full = await shell('"$0" run -e "console.log(1)" >/dev/full');
  assert.match(full.stderr, /cannot write the output: No space left/);
  assert.equal(full.status, 1);
});
