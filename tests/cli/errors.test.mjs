import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folderOf, glassloop } from '../support/glassloop.mjs';

const cwd = folderOf({
  'throws.js': 'function f() {\n\tconst 挨拶 = 1; null.x;\n}\nsetTimeout(() => [1].map(f), 1);\n',
  'broken.js': 'let a = 1;\nlet b = (;\n',
  'requires-broken.js': 'require("./broken.js");\n',
  'imports-missing.mjs': 'import "./absent.mjs";\n',
  'wide.js': Buffer.from('\ufeffconsole.log(1)', 'utf16le'),
  'page.html': '<p>',
  'typed.ts': 'let a: number;',
});

async function run(...words) {
  const result = await glassloop(words, { cwd });
  return { ...result, stderr: result.stderr.replaceAll(`${cwd}/`, '') };
}

test('an uncaught error shows its line, a caret and only the frames of the user', async () => {
  const lines = (label, frame) =>
    [
      'throws.js:2',
      '\tconst 挨拶 = 1; null.x;',
      '\t                     ^',
      '',
      `${label}TypeError: Cannot read properties of null (reading 'x')`,
      '    at f (throws.js:2:21)',
      '    at Array.map (<anonymous>)',
      `    at ${frame}`,
      '',
    ].join('\n');
  assert.deepEqual(await run('run', 'throws.js'), {
    stdout: '',
    stderr: lines('', 'Timeout._onTimeout (throws.js:4:22)'),
    status: 1,
  });
  assert.deepEqual(await run('run', '--host', 'browser', 'throws.js'), {
    stdout: '',
    stderr: lines('Uncaught ', 'throws.js:4:22'),
    status: 0,
  });
});

test('a syntax error points into the file that has it', async () => {
  const start = "broken.js:2\nlet b = (;\n         ^\n\nSyntaxError: Unexpected token ';'\n";
  assert.equal((await run('run', 'broken.js')).stderr, start);
  assert.ok((await run('run', 'requires-broken.js')).stderr.startsWith(start));
});

for (const [words, status, message] of [
  [
    ['imports-missing.mjs'],
    1,
    /imports-missing\.mjs:1\n.*\n {7}\^{14}\n\nError \[ERR_MODULE_NOT_FOUND\]/,
  ],
  [
    ['-e', 'setTimeout("x")'],
    1,
    /\[eval\]:1\nsetTimeout\("x"\)\n\^\n\nTypeError \[ERR_INVALID_ARG_TYPE\]/,
  ],
  [['-e', 'throw 42'], 1, /throw 42\n\^\n\nUncaught 42/],
  [['-e', '\nPromise.reject(42)'], 1, /\[eval\]:2\n.*reason "42"/s],
  [['-e', 'throw { get stack() { throw 1; }, toString() { throw 2; } }'], 1, /Uncaught /],
  [['-e', 'require("node:cluster").fork()'], 1, /cluster.fork is not supported/],
  [['-e', 'import { spawn } from "child_process"; spawn()'], 1, /child_process.spawn is not supp/],
  [['-e', 'requestAnimationFrame(() => {})'], 1, /Run with --host browser/],
  [['--host', 'browser', '-e', 'process.exit()'], 0, /Run with --host node/],
  [['-e', 'await new Promise(() => {})'], 13, /unsettled top-level await at .*:1\nawait/],
  [['-e', `${' '.repeat(5000)}null.x;${' '.repeat(5000)}`], 1, /:1\n… +null\.x; +…\n {101}\^\n/],
]) {
  test(`run ${words.join(' ').trim()}`, async () => {
    const result = await run('run', ...words);
    assert.match(result.stderr, message);
    assert.doesNotMatch(result.stderr, /glassloop:[a-z]/);
    assert.equal(result.status, status);
  });
}

for (const [words, status, message] of [
  [['run', 'absent.js'], 1, /cannot find the script absent\.js/],
  [['run', '--host', 'browser', 'absent.js'], 1, /cannot find the script absent\.js/],
  [['run', '.'], 1, /is a folder/],
  [['run', 'wide.js'], 1, /wide\.js is saved as UTF-16/],
  [['run', '--host', 'node', 'page.html'], 2, /need the browser host/],
  [['run', '--click', '#go', 'page.html'], 2, /--click takes SELECTOR@MS/],
  [['run'], 2, /no script was given/],
  [['rnu', 'throws.js'], 2, /unknown command "rnu"/],
  [['run', '--fast', 'throws.js'], 2, /unknown option "--fast"/],
  [['run', '--host', 'deno', 'throws.js'], 2, /--host/],
  [['run', '--timeout', '5', 'throws.js'], 2, /--timeout takes a time/],
  [['run', '--max-memory', '1K', 'throws.js'], 2, /--max-memory takes a size/],
  [['run', '--seed', '-1', 'throws.js'], 2, /--seed takes a whole number/],
  [['run', '--schedule', 'v9,seed=1', 'throws.js'], 2, /format v9/],
  [['run', '--save-schedule', 'throws.js', 'throws.js'], 2, /would overwrite the script/],
]) {
  test(`${words.join(' ')} is refused in one line`, async () => {
    const result = await run(...words);
    assert.match(result.stderr, /^glassloop: .*\n$/);
    assert.match(result.stderr, message);
    assert.deepEqual([result.stdout, result.status], ['', status]);
  });
}
