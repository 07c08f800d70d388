import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compare, expect, test } from './fixture';
import { CLI } from './hosts';

async function setForestTrees(app, trees) {
  await app.show('Models');
  await app.page.getByRole('button', { name: 'Random forest' }).click();
  const field = app.page.getByLabel('Trees', { exact: true });
  await field.fill(String(trees));
  await field.press('Enter');
}

/** Starts a forest that takes minutes, and waits until it is under way. */
async function startLongJob(app) {
  await app.show('Start');
  await app.page.getByRole('button', { name: 'Letter shapes' }).click();
  await expect(app.page.getByRole('status')).toContainText('26 classes');
  await setForestTrees(app, 5000);
  await app.button('Run').click();
  await expect(app.comparison.getByRole('radio', { name: 'Baseline' })).toBeEnabled();
}

test('three actions give a comparison; then the tree, the report, and a long job cancelled', async ({
  app,
  file,
  folder,
  browser,
  watch,
}) => {
  const { page } = app;
  await compare(app, file('credit.csv'), 'Status');
  const verdict = await page.getByText(/(Boosting|Random forest) is best/).textContent();
  await expect(app.comparison.getByRole('row').last()).toContainText('Baseline');

  await test.step('the tree', async () => {
    await app.show('Tree');
    await expect(page.getByRole('treeitem').first()).toBeInViewport();
    await expect(page.getByRole('tree')).toContainText(/Records|Seniority|Job/);
  });

  await test.step('the report, read offline', async () => {
    const path = join(folder, 'report.html');
    await app.show('Compare');
    await app.save(path, () => app.button('Save report').click());
    const report = await browser.newPage({ offline: true });
    await watch(report, pathToFileURL(path).href);
    await report.goto(pathToFileURL(path).href);
    for (const text of [verdict, 'credit.csv', 'Seed', 'Seniority'])
      await expect(report.locator('#report')).toContainText(text);
    await expect(report.locator('canvas').first()).toHaveAttribute('width', /\d{3}/);
    await report.close();
  });

  await test.step('cancelling', async () => {
    await startLongJob(app);
    await expect(app.jobs).toContainText('left');
    await app.show('Data');
    await expect(page.getByRole('gridcell', { name: 'T', exact: true }).first()).toBeVisible();
    await app.button('Cancel').click();
    await expect(app.jobs).toBeHidden();
    await app.show('Compare');
    await expect(app.comparison.getByRole('row', { name: 'Random forest' })).toContainText('Not run');
    await expect(app.comparison.getByRole('radio', { name: 'Baseline' })).toBeEnabled();
  });
});

test('a killed utility process fails its job and nothing else', async ({ app, file }) => {
  await app.drop(file('credit.csv'));
  await app.pickTarget('Status');
  await setForestTrees(app, 10_000);
  await app.button('Run').click();
  await expect(app.comparison.getByRole('radio', { name: 'Baseline' })).toBeEnabled();
  process.kill(await app.utilityPid(), 'SIGKILL');
  await expect(app.page.getByRole('alert')).toContainText('The process that does the computing stopped');
  await expect(app.comparison.getByRole('radio', { name: 'Baseline' })).toBeEnabled();

  await app.show('Data');
  await expect(app.page.getByRole('gridcell', { name: 'good' }).first()).toBeVisible();
  await app.button('Dismiss').click();
  await setForestTrees(app, 20);
  await app.button('Run').click();
  await app.finished();
});

test('one seed gives the same numbers with 1 and 4 threads, in the window and on the command line', async ({
  launch,
  file,
}) => {
  const path = file('glass.csv');
  const tables = [];
  for (const threads of [1, 4]) {
    const app = await launch(threads);
    await compare(app, path, 'type');
    await app.button('Copy comparison').click();
    await expect.poll(app.clipboard).toContain('Baseline');
    // The last column but one is the time taken.
    tables.push(
      (await app.clipboard())
        .trim()
        .split(/\r?\n/)
        .map((line) => line.split('\t').toSpliced(-2, 1)),
    );
    await app.page.evaluate(() => navigator.clipboard.writeText(''));
  }
  expect(tables[1]).toEqual(tables[0]);

  const [header, ...rows] = tables[0];
  const { models } = JSON.parse(
    execFileSync(process.execPath, [CLI, 'compare', path, '--target', 'type', '--json', '--threads', '3'], {
      stdio: 'pipe',
    }),
  );
  expect(models).toHaveLength(rows.length);
  for (const { model, learning, cv, test } of models) {
    const row = rows.find(([name]) => name.toLowerCase().includes(model));
    const figures = (set) =>
      ['Error', 'Log loss', 'AUC'].map((metric) => Number(row[header.indexOf(`${set}: ${metric}`)]));
    expect(['Learning', 'Cross-validation', 'Test'].map(figures)).toEqual(
      [learning, cv, test].map(({ error, logLoss, auc }) => [error, logLoss, auc]),
    );
  }
});

test('results are marked when a setting changes, and the page can be reloaded without loss', async ({ app, file }) => {
  await app.choose(file('glass.csv'), () => app.button('Open a file…').click());
  await app.pickTarget('RI');
  await app.button('Run').click();
  await app.finished();
  await expect(app.comparison).toContainText('RMSE');
  await setForestTrees(app, 30);
  await app.page.reload();
  await app.show('Compare');
  await expect(app.comparison.getByRole('row', { name: 'Random forest' })).toContainText('Out of date');
  await app.button('Run again').click();
  await app.finished();
});
