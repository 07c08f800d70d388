import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inProject } from '../../.ci/set-up.mjs';
import { expectAccessible } from './axe';
import { expect, test } from './fixture';

function partsOf(page) {
  const panel = page.getByRole('region', { name: 'Studio' });
  return {
    panel,
    slider: page.getByRole('slider', { name: 'Tree size' }),
    tree: page.getByRole('tree'),
    nodes: page.getByRole('treeitem'),
    details: page.getByRole('region', { name: 'Details' }),
    heading: page.getByText(/^Predicting \w+ with/),
    open: (name) => panel.getByRole('radio', { name }).click(),
  };
}

async function grow(app) {
  await app.show('Tree');
  await app.button('Grow the tree').click();
  await partsOf(app.page).open('Size');
  await expect(partsOf(app.page).slider).toHaveAttribute('aria-disabled', 'false', { timeout: 60_000 });
}

async function growOnCredit(app, file) {
  await app.drop(file('credit.csv'));
  await app.pickTarget('Status');
  await grow(app);
}

test('a tree is pruned by drag and by keyboard, and the size is kept as a model', async ({ app, file }) => {
  const { page } = app;
  const { slider, heading, nodes } = partsOf(page);
  await growOnCredit(app, file);
  const leaves = async () => Number(await slider.getAttribute('aria-valuenow'));
  const fitted = await leaves();
  await expect(app.button('Keep as a model')).toBeDisabled();

  await expectAccessible(page, 'Size');

  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + width - 1, y + height / 2);
  await page.mouse.down();
  expect(await leaves()).toBeGreaterThan(fitted);
  await page.mouse.move(x - 20, y + height / 2, { steps: 4 });
  // The diagram follows before the button is let go, which is when main first hears of it.
  await expect(nodes).toHaveCount(1);
  await expect(app.button('Undo')).toBeDisabled();
  await page.mouse.up();
  await app.button('Undo').click();
  await expect(heading).toContainText(`${fitted} leaves`);

  await app.button('Within 1 SE').click();
  await expect.poll(leaves).toBeLessThan(fitted);
  await app.button('Lowest').click();
  await expect.poll(leaves).toBe(fitted);

  for (const key of ['Home', 'ArrowRight', 'ArrowRight']) await slider.press(key);
  const chosen = await leaves();
  await expect(nodes).toHaveCount(2 * chosen - 1);
  const shown = await nodes.locator('title').allTextContents();
  await app.button('Keep as a model').click();
  await expect(page.getByLabel('Tree to show').locator(':checked')).toHaveText('Tree resized');
  await expect(slider).toHaveAttribute('aria-disabled', 'false');
  await expect(app.button('Keep as a model')).toBeDisabled();
  await expect(nodes.locator('title')).toHaveText(shown);

  await app.show('Compare');
  const row = app.comparison.getByRole('row', { name: 'Tree resized' });
  await expect(row).toContainText('Sized by eye');
  // Its error on the three sets of rows, and its gap to the best.
  await expect(row.getByRole('cell', { name: '%' })).toHaveCount(4);
});

test('edits are undone and redone, outlive the page and the process, and join the comparison unranked', async ({
  app,
  file,
  folder,
}) => {
  const { page } = app;
  const { panel, tree, nodes, details, heading, open } = partsOf(page);
  await growOnCredit(app, file);
  await expect(details.getByRole('table', { name: 'Estimates' })).toContainText(/3,563\s*891/);

  await details.getByRole('button', { name: /^Split where Seniority/ }).click();
  await expect(heading).toContainText('2 leaves and 1 edit');
  await tree.press('ArrowDown');
  await expect(details.getByRole('list', { name: 'Rule' })).toContainText('Seniority is under');

  await test.step('a threshold and a set of levels are forced', async () => {
    await open('Split');
    await panel.getByLabel('Column').selectOption('Age');
    await expect(app.button('Split here')).toBeEnabled();
    await expectAccessible(page, 'Split');
    await panel.getByLabel('Under').fill('500');
    await app.button('Split here').click();
    await expect(page.getByRole('alert')).toContainText('would go the same way');
    await panel.getByLabel('Under').fill('30');
    await app.button('Split here').click();
    await expect(details).toContainText('Is Age under 30?');

    await panel.getByLabel('Column').selectOption('Marital');
    await expect(app.button('Send these left')).toBeEnabled();
    for (const box of await panel.getByRole('checkbox').all()) await box.uncheck();
    await panel.getByRole('checkbox', { name: 'single' }).check();
    await app.button('Send these left').click();
    await expect(details).toContainText('Is Marital single?');
  });

  await test.step('the grid has the rows of the node', async () => {
    await tree.press('ArrowDown');
    await open('Rows');
    const rows = (await details.getByRole('table').getByRole('cell', { name: /\d/ }).first().textContent()).replace(
      ',',
      '',
    );
    await expect(panel.getByRole('grid')).toHaveAttribute('aria-rowcount', String(Number(rows) + 1));
    await panel.getByRole('grid').press('Home');
    await expect(panel.getByRole('gridcell', { name: 'single' }).first()).toBeVisible();
    await expect(panel.getByRole('gridcell', { name: 'married' })).toHaveCount(0);
    await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
    await expectAccessible(page, 'Rows');
  });

  await app.button('Grow the branch').click();
  await expect(heading).toContainText(/\d\d leaves and 4 edits/);
  await app.button('Prune here').click();
  await expect(heading).toContainText('3 leaves and 5 edits');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(heading).toContainText(/\d\d leaves and 4 edits/);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(heading).toContainText('3 leaves and 5 edits');

  process.kill(await app.utilityPid(), 'SIGKILL');
  await page.reload();
  await app.show('Tree');
  await expect(heading).toContainText('3 leaves and 5 edits');
  await expect(nodes).toHaveCount(5);

  await app.button('Keep as a model').click();
  await app.show('Compare');
  const row = app.comparison.getByRole('row', { name: 'Tree edited' });
  await expect(row).toContainText(/Edited.*%.*Not cross-validated.*%/s);
  await expect(page.getByRole('status').first()).toHaveText('Tree is best, clearly ahead of Baseline.');
  await expectAccessible(page, 'Compare');
  const path = join(folder, 'report.html');
  await app.save(path, () => app.button('Save report').click());
  const [report] = readFileSync(path, 'utf8').split('<body>')[1].split('<script');
  for (const text of ['>Edited<', 'Not cross-validated', 'Split on Seniority at the root'])
    expect(report.includes(text), text).toBe(true);

  await test.step('a new design replays the edits, or says why it cannot', async () => {
    const rerun = async (change) => {
      await app.show('Data');
      await change();
      await app.show('Tree');
      await app.button('Run again').click();
    };
    const view = (name) => page.getByRole('radiogroup', { name: 'View' }).getByRole('radio', { name }).click();
    await rerun(async () => {
      await view('Design');
      await page.getByRole('radiogroup', { name: 'Test rows' }).getByRole('radio', { name: 'None' }).click();
    });
    await expect(details).toContainText('No rows were held back');
    await expect(heading).toContainText('3 leaves and 5 edits');
    await rerun(async () => {
      await view('Columns');
      await page.getByLabel('Role of Marital').first().selectOption('Ignored');
    });
    await expect(page.getByRole('main')).toContainText(/Edit 3 .* "Marital" is not a predictor/);
  });
});

test('the candidates for aspartic.csv are the published ones, and any can be forced', async ({ app }) => {
  const { page } = app;
  const { panel, details, open } = partsOf(page);
  await app.drop(inProject('test/fixtures/aspartic.csv'));
  await app.pickTarget('age');
  await page.getByRole('radiogroup', { name: 'View' }).getByRole('radio', { name: 'Design' }).click();
  await page.getByRole('radiogroup', { name: 'Test rows' }).getByRole('radio', { name: 'None' }).click();
  await app.show('Models');
  await page.getByRole('main').getByRole('button', { name: /^Tree/ }).click();
  await page.getByLabel('Fewest rows in a leaf', { exact: true }).fill('1');
  await page.keyboard.press('Enter');
  await grow(app);
  await open('Candidates');

  const published = JSON.parse(readFileSync(inProject('test/fixtures/aspartic-splits.json'), 'utf8'));
  const rounded = (cells) => cells.slice(0, 4).map((cell, place) => Number(Number(cell).toFixed(place ? 3 : 4)));
  const rows = panel.getByRole('table').locator('tbody tr');
  await expect(rows).toHaveCount(published.length);
  const shown = await rows.evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
  expect(shown.map(rounded)).toEqual(published);
  await app.button('Copy all candidates').click();
  await expect.poll(app.clipboard).toContain('Left prediction');
  expect(
    (await app.clipboard())
      .split('\n')
      .slice(1)
      .map((line) => rounded(line.split('\t'))),
  ).toEqual(published);
  await expectAccessible(page, 'Candidates');

  await app.button('Split at 0.0775').click();
  await expect(details).toContainText('Is ratio under 0.0775?');
});
