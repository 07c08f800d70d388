// A visit to every screen of the window, and the targets for launch, Run, clicks and Cancel.
import { join } from 'node:path';
import { accounts, real } from '../tables.mjs';
import { timeCommand } from './commands.mjs';
import { withApp } from './session.mjs';
import { CAP, printHeadings, printSizes, printTimes, SIZES, TASKS } from './sheet.mjs';

const SCREENS = ['Data', 'Models', 'Tree', 'Compare', 'Explain', 'Lab', 'Deliver'];
/** Everything after Run needs its results. */
const RUN_CAP = 6 * CAP;
/** With more, the default comparison takes minutes, so boosting is run alone. */
const MOST_COMPARED_ROWS = 50_000;

/** Notes the seconds of each step in `times`. A step that overruns is cancelled, so that it does not slow the next. */
function timer(app, times) {
  return async (name, action, cap = CAP) => {
    const { rest, chart } = await app.time(action, cap);
    if (name.startsWith('Explain') && chart) times.set(`${name}, first chart`, chart);
    times.set(name, rest);
    if (rest === Infinity) await app.button('Cancel').evaluateAll((all) => all.forEach((button) => button.click()));
  };
}

async function open(app, step, { train, target }) {
  await step('open', () => app.drop(train));
  await step('pick the target', () => app.pickTarget(target));
}

async function runAlone(app, step, choose) {
  await app.show('Models');
  await choose();
  await step('Run one model', () => app.button('Run this model').click(), RUN_CAP);
}

async function visit(app, step, screen) {
  await step(screen, () => app.show(screen));
  for (const view of await app.views.filter({ hasNot: app.page.locator(':checked, :disabled') }).allInnerTexts()) {
    const name = view.replace(/\s*\(\d+\)$/, '');
    await step(`${screen}: ${name}`, () => app.views.filter({ hasText: name }).click());
  }
}

async function interrupt(app, step, times) {
  await app.button('Run').click();
  await app.slowestClick();
  for (const screen of ['Data', 'Models', 'Start', 'Compare']) await app.show(screen);
  await app.page.waitForTimeout(100);
  times.set('slowest click during training', await app.slowestClick());
  await step('Cancel', () => app.jobs.getByRole('button', { name: 'Cancel' }).first().click());
}

async function keep(app, step, times) {
  const path = join(app.folder, 'Timed.coppice');
  await app.page.keyboard.press('ControlOrMeta+s');
  await app.page.getByRole('dialog').getByRole('textbox').fill(path);
  await step('save the project', () => app.page.keyboard.press('Enter'));
  await withApp((next) => timer(next, times)('reopen the project', () => next.drop(path)));
  times.set('coppice run, boosting alone', await timeCommand(['run', path, '--only', 'Boosting']));
}

function measure(steps) {
  return withApp(async (app) => {
    const times = new Map([['launch', app.launch]]);
    await steps(app, timer(app, times), times);
    return times;
  });
}

function print(columns, options) {
  for (const name of new Set(columns.flatMap((times) => [...times.keys()])))
    printTimes(
      name,
      columns.map((times) => times.get(name)),
      options,
    );
}

async function everyScreen(task) {
  const columns = [];
  for (const rows of SIZES) {
    const table = accounts(rows, task);
    const times = await measure(async (app, step, times) => {
      await open(app, step, table);
      const boosting = app.page.getByRole('region', { name: 'Models' }).getByRole('button', { name: /^Boosting/ });
      if (rows > MOST_COMPARED_ROWS) await runAlone(app, step, () => boosting.click());
      else await step('Run', () => app.button('Run').click(), RUN_CAP);
      for (const screen of SCREENS) await visit(app, step, screen);
      await keep(app, step, times);
    });
    columns.push(times);
  }
  printSizes();
  print(columns);
}

async function targets() {
  const tables = { credit: 'Status', adult: 'income' };
  const columns = [];
  for (const [name, target] of Object.entries(tables)) {
    const table = real(name, target);
    const times = await measure(async (app, step) => {
      await open(app, step, table);
      await step('Run', () => app.button('Run').click(), RUN_CAP);
    });
    columns.push(times);
  }
  const large = accounts(SIZES.at(-1), TASKS.classes);
  columns.push(await measure((app, step, times) => open(app, step, large).then(() => interrupt(app, step, times))));
  printHeadings([...Object.keys(tables), `${SIZES.at(-1).toLocaleString('en')} accounts`]);
  print(columns, { growth: false });
}

/** The models that are dearest to ask, on a table of 784 columns. */
async function digits() {
  const table = real('mnist', 'digit');
  const models = { neighbours: /^Nearest neighbours/, 'radial machine': /^Support vector machine/ };
  const columns = [];
  for (const name of Object.values(models)) {
    const times = await measure(async (app, step) => {
      await open(app, step, table);
      await runAlone(app, step, async () => {
        await app.button('Add a model').click();
        await app.page.getByRole('menuitem', { name }).click();
      });
      await visit(app, step, 'Explain');
    });
    columns.push(times);
  }
  printHeadings(Object.keys(models));
  print(columns, { growth: false });
}

export const window = [
  ['timing: window, targets', targets],
  ...Object.entries(TASKS).map(([name, task]) => [`timing: window, ${name}`, () => everyScreen(task)]),
  ['timing: window, digits', digits],
];
