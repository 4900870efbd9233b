import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, serve } from '../support/viewer.mjs';

const address = await serve();
const microtasks = '[aria-label="Microtask queue"] .card';
const tasks = '[aria-label="Task queues"] .card';

test('the arrow keys step both ways from the start, and each step looks the same both ways', async (t) => {
  const machine = await open(t, address);
  const look = () => machine.text('.step-card, .machine, .console, .cm-running');
  const forwards = [await look()];
  for (let step = 2; step <= 12; step++) {
    await machine.press('ArrowRight');
    assert.equal(await machine.step(), step);
    forwards.push(await look());
  }
  assert.deepEqual(await machine.console(), ['A', 'D', 'C', 'B']);
  for (const seen of forwards.reverse()) {
    assert.equal(await look(), seen);
    await machine.press('ArrowLeft');
  }
  assert.deepEqual(await machine.console(), []);
});

test('a job is one card, which goes from the timers to its queue to the stack', async (t) => {
  const machine = await open(t, `${address}#lesson=async-await.js`, {
    reducedMotion: 'no-preference',
  });
  const panels = [];
  while (!(await machine.console()).includes('after the timer')) {
    await machine.press('ArrowRight');
    const [panel] = await machine.page
      .locator('.machine .card[data-kind=timer]')
      .evaluateAll((cards) =>
        cards.map((card) => `${card.dataset.job} ${card.closest('.panel').classList[1]}`),
      );
    if (panel && panel !== panels.at(-1)) panels.push(panel);
  }
  const [id] = panels[0].split(' ');
  assert.deepEqual(panels, [`${id} apis`, `${id} queues`, `${id} stack`]);
});

test('the listing marks the running code, and the queues hold what waits', async (t) => {
  const machine = await open(t, `${address}#step=5`);
  assert.equal(await machine.text('.cm-running'), "console.log('D');");
  assert.match(await machine.text(microtasks), /console\.log\('C'\)/);
  assert.match(await machine.text(tasks), /console\.log\('B'\)/);
  await machine.press('ArrowRight', 2);
  assert.equal(await machine.text('.cm-running'), "console.log('C')");
  assert.deepEqual(await machine.texts(microtasks), []);
});

test('it steps by job, runs to a line, scrubs, restarts and plays', async (t) => {
  const machine = await open(t, address);
  await machine.press('ArrowDown');
  assert.match(await machine.text('.step-card'), /microtask starts/);
  await machine.press('ArrowUp');
  assert.equal(await machine.step(), 1);
  await machine.press('g');
  await machine.page.keyboard.type('5\n');
  assert.deepEqual(await machine.console(), ['A', 'D']);
  await machine.page.locator('.cm-lineNumbers').getByText('2', { exact: true }).click();
  assert.deepEqual(await machine.console(), ['A']);
  await machine.page.getByRole('slider').fill('7');
  assert.equal(await machine.step(), 7);
  await machine.click('Restart');
  assert.equal(await machine.step(), 1);
  await machine.press(']', 3);
  await machine.press(' ');
  await machine.page.getByRole('heading', { name: 'The end' }).waitFor();
});

test('the address holds the step, the host and the switches', async (t) => {
  const machine = await open(t, address);
  await machine.click('Node');
  await machine.click('Block the stack', 'switch');
  await machine.press('ArrowRight', 3);
  await machine.page.waitForURL(/host=node&block=.*&step=4/);
  const before = await machine.text('main');
  await machine.page.reload();
  await machine.settled();
  assert.equal(await machine.text('main'), before);
});

test('variables and the heap are as they were at the step', async (t) => {
  const machine = await open(t, address);
  await machine.type(
    'const box = { list: [1] };\nbox.list.push(2);\nbox.list.push(3);\nconsole.log(1);',
  );
  await machine.output();
  await machine.page.locator('.cm-lineNumbers').getByText('4', { exact: true }).click();
  assert.match(await machine.text('.variables'), /box → #1/);
  assert.match(await machine.text('.heap'), /Array\s+1, 2, 3/);
  await machine.press('ArrowLeft');
  assert.match(await machine.text('.heap'), /Array\s+1, 2$/);
});

test('selecting a console line shows what caused it, across threads too', async (t) => {
  const machine = await open(t, `${address}#lesson=clone/page.js`);
  await machine.press('End');
  assert.match(await machine.text('.worker h2'), /Worker 1/);
  await machine.page.locator('.console .line').first().click();
  const chain = await machine.texts('.chain li');
  assert.match(chain[0], /^Script/);
  assert.match(chain.at(-2), /Message from the page.*Worker 1/);
  assert.match(await machine.text('.causes'), /Printed the reply has apple,plum/);
});

test('the timeline zooms, selects jobs and pins findings', async (t) => {
  const machine = await open(t, `${address}#lesson=late-timer.js`);
  const ticks = await machine.texts('.tick text');
  await machine.press('+', 3);
  assert.notDeepEqual(await machine.texts('.tick text'), ticks);
  await machine.press('0');
  await machine.page.locator('.bar[data-kind=timer]').click();
  assert.match(await machine.text('.step-sentence'), /100 ms timer from line 4 runs 900 ms late/);
  await machine.page.locator('.timeline-pin').click();
  assert.match(await machine.text('.finding'), /Late timer/);
  assert.equal(await machine.page.locator('.cm-pins .pin').count(), 2);
});

test('Node has its tick queue and its phases', async (t) => {
  const machine = await open(t, `${address}#lesson=phases.cjs`);
  const phases = {};
  while (!phases.close) {
    await machine.press('ArrowRight');
    phases[(await machine.console()).at(-1)] ??= await machine.text('.station[data-on=true]');
    if (await machine.text('[aria-label="Tick queue"] .card')) phases.sawTick = true;
  }
  assert.deepEqual(
    [phases.timers, phases.poll, phases.check, phases.close, phases.sawTick],
    ['timers', 'poll', 'check', 'close', true],
  );
});

test('comparing hosts shows where they part', async (t) => {
  const machine = await open(t, address);
  await machine.type(
    "setTimeout(() => console.log('one'), 1);\nsetTimeout(() => console.log('zero'), 0);\nconsole.log('start');",
  );
  await machine.click('Compare hosts');
  await machine.page.locator('.sides').waitFor();
  assert.deepEqual(await machine.texts('[data-parts=true] samp'), ['zero', 'one']);
  await machine.page
    .getByRole('button', { name: /Open at step/ })
    .last()
    .click();
  await machine.settled();
  assert.deepEqual(await machine.console(), ['start', 'one']);
  assert.equal(await machine.text('.segments [aria-pressed=true]'), 'Node');
});

test('predict mode hides the run, and shows the step at which a guess went wrong', async (t) => {
  const machine = await open(t, `${address}#step=9&predict`);
  assert.deepEqual(await machine.texts('.console, .machine, .timeline, .account'), []);
  for (const name of 'ADBC')
    await machine.page.locator('.pool').getByRole('button', { name }).click();
  await machine.click('Check my order');
  assert.match(await machine.text('.verdict'), /You put B in place 3, but C comes first/);
  await machine.click('Show me step');
  assert.deepEqual(await machine.console(), ['A', 'D', 'C']);
});
