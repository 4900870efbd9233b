// What the trace says is in each queue, against what the specifications say must be there.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertQueueOrder, explainCode } from '../support/explain.mjs';

/** The microtask queue when each step that prints has run, as "role:line". */
async function queuesAtPrints(...lines) {
  const trace = await explainCode(lines.join('\n'));
  assertQueueOrder(trace);
  const describe = (id) => `${trace.job(id).role}:${trace.job(id).line}`;
  return trace.steps
    .filter(({ what }) => what.startsWith('prints'))
    .map(({ queues }) => (queues.microtasks ?? []).map(describe).join(' '));
}

test('a reaction is in no queue until its promise settles', async () => {
  const queues = await queuesAtPrints(
    'const { promise, resolve } = Promise.withResolvers();',
    'promise.then(() => {});',
    'console.log();',
    'Promise.resolve().then(() => {});',
    'resolve();',
    'console.log();',
  );
  assert.deepEqual(queues, ['', 'then:4 then:2']);
});

// https://tc39.es/ecma262/#sec-newpromiseresolvethenablejob
test('a thenable takes a job of its own, which then queues the reaction', async () => {
  const queues = await queuesAtPrints(
    'const promise = Promise.resolve({ then(go) {',
    '  go();',
    '  console.log(); } });',
    'promise.then(() => {});',
    'console.log();',
  );
  assert.deepEqual(queues, ['thenable:1', 'then:4']);
});

// Each turn takes one job to unwrap the value and one to resume, and so does the end.
// https://tc39.es/ecma262/#sec-asyncfromsynciteratorcontinuation
test('`for await` over an array takes two jobs a turn', async () => {
  const code =
    '(async () => { for await (const x of [1, 2]) console.log(x); })();\nconsole.log("end");';
  const trace = await explainCode(code);
  const roles = trace.jobs.filter(({ kind }) => kind === 'microtask').map(({ role }) => role);
  assert.deepEqual(roles, ['built-in', 'await', 'built-in', 'await', 'built-in', 'await']);
  // By the end of a turn's step the next turn's first job is queued.
  assert.deepEqual(await queuesAtPrints(code), ['built-in:1', 'built-in:1', 'built-in:1']);
});

test('Array.fromAsync has one job waiting at a time, and every one is listed', async () => {
  const lines = [
    'let done = false, hops = 0;',
    'Array.fromAsync([1, 2]).then(() => { done = true; });',
    'console.log();',
    'queueMicrotask(function hop() { if (!done) { hops++; queueMicrotask(hop); } else console.log(hops); });',
  ];
  assert.match((await queuesAtPrints(...lines))[0], /^[a-z-]+:2$/);
  const trace = await explainCode(lines.join('\n'));
  const own = trace.jobs.filter(
    ({ kind, role }) => kind === 'microtask' && role !== 'queueMicrotask',
  );
  assert.equal(own.length, Number(trace.console[1]) + 1);
});

// `await` adopts a promise of another class as it would a thenable: three jobs for a native one's one.
test('awaiting a promise of a subclass takes three jobs', async () => {
  const lines = [
    'class Sub extends Promise {}',
    '(async () => { await Sub.resolve(); })();',
    'console.log();',
  ];
  assert.deepEqual(await queuesAtPrints(...lines), ['thenable:2']);
  const trace = await explainCode(lines.join('\n'));
  assert.deepEqual(
    trace.jobs.filter(({ kind }) => kind === 'microtask').map(({ role }) => role),
    ['thenable', 'built-in', 'await'],
  );
});

test('microtasks that an exit leaves behind are still shown waiting, and do not run', async () => {
  const lines = [
    'Promise.resolve().then(() => { for (;;) console.log("no"); });',
    'queueMicrotask(() => { for (;;); });',
    'console.log();',
    'process.exit();',
  ];
  assert.deepEqual(await queuesAtPrints(...lines), ['then:1 queueMicrotask:2']);
});

test('a timer counts until it is due, and is queued only then', async () => {
  const trace = await explainCode(
    'setTimeout(() => {}, 300);\nsetTimeout(() => console.log(), 10);',
    '--host',
    'browser',
  );
  const [slow, quick] = trace.jobs.filter(({ kind }) => kind === 'timeout');
  const printing = trace.steps.find(({ what }) => what.startsWith('prints'));
  assert.deepEqual([printing.counting, printing.queues], [[slow.id], {}]);
  assert.deepEqual(trace.steps.find(({ type }) => type === 'wait').queues, { timers: [quick.id] });
  assert.deepEqual(
    [slow.created, slow.due, slow.queued, slow.started, slow.finished].map(Math.floor),
    [0, 300, 300, 300, 300],
  );
});

test('a job has its cause, its phase and a name', async () => {
  const trace = await explainCode(
    'async function load() {\n  await new Promise(setImmediate);\n}\nload();',
  );
  const resume = trace.jobs.find(({ role }) => role === 'await');
  assert.equal(resume.label, 'resumes `load` after line 2');
  assert.equal(trace.job(resume.cause).kind, 'immediate');
  assert.equal(trace.job(trace.job(resume.cause).cause).kind, 'script');
  assert.equal(trace.steps.find(({ job }) => job === resume.cause).phase, 'check');
});

test('a long queue gives its front and the number behind', async () => {
  const trace = await explainCode(
    'for (let i = 0; i < 5000; i++) setImmediate(() => {});\nconsole.log();',
  );
  const { queues, more } = trace.steps.find(({ what }) => what.startsWith('prints'));
  assert.equal(queues.check.length + more.check, 5000);
});
