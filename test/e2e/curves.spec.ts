import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectAccessible } from './axe';
import { compare, expect, test } from './fixture';

/** The class follows `size`, except in the east, where it follows nothing that the table holds. */
const lines = Array.from({ length: 300 }, (_, row) => {
  const [region, size] = [['north', 'south', 'east'][row % 3], (row * 7) % 20];
  const large = region === 'east' ? Math.sin(row * row) > 0 : size >= 12;
  return `Private person ${row + 1},${size},${region},${large ? 'large' : 'small'}`;
});

test('curves, cells and subgroups lead to their rows, and the report keeps the curves alone', async ({
  app,
  file,
  folder,
}) => {
  const { page } = app;
  await compare(app, file('sizes.csv', ['who,size,region,kind', ...lines].join('\n')), 'kind');
  const dialog = page.getByRole('dialog');
  const firstRow = dialog.getByRole('rowgroup').getByRole('row').first();
  const cells = firstRow.getByRole('gridcell');

  const mistakes = page.getByRole('table', { name: 'Confusion matrix' }).getByRole('button').nth(1);
  const count = await mistakes.innerText();
  await mistakes.press('Enter');
  await expect(dialog.getByRole('status')).toContainText(`${count} cross-validated prediction`);
  await expect(cells.nth(0)).toHaveText('large');
  await expect(cells.nth(1)).toHaveText('small');
  await expect(cells.nth(4)).toHaveText(`Private person ${await firstRow.getByRole('rowheader').innerText()}`);
  await page.keyboard.press('Escape');
  await expect(mistakes).toBeFocused();

  await page.getByRole('radio', { name: 'Curves' }).click();
  await expect(page.getByRole('table', { name: 'Confusion matrix' })).toHaveCount(3);
  await page.getByRole('checkbox', { name: 'Baseline' }).check();
  await expect(page.getByRole('img', { name: /^ROC curve of .*Baseline/ })).toBeVisible();
  await page.getByRole('radio', { name: 'Test', exact: true }).click();
  await expect(page.getByRole('figure').first()).toContainText('60 test rows');
  const chooser = app.button('Show the rows of a point').first();
  await chooser.press('End');
  await chooser.press('Enter');
  await expect(dialog.getByRole('status')).toContainText('60 test rows');
  await app.button('Close').click();
  await expectAccessible(page, 'Curves');

  await page.getByRole('radio', { name: 'Subgroups' }).click();
  await page.getByRole('radio', { name: 'Cross-validation' }).click();
  await page.getByRole('combobox', { name: 'Group by' }).selectOption('region');
  await expect(page.getByRole('main').getByRole('status')).toContainText('clearly worse where region is east');
  await page.getByRole('main').locator('canvas').click();
  await expect(dialog.getByRole('heading')).toContainText('region is');
  await expect(cells.nth(6)).toHaveText((await dialog.getByRole('heading').innerText()).split(' ').at(-1));
  await app.button('Close').click();

  const path = join(folder, 'report.html');
  await app.save(path, () => app.button('Save report').click());
  const report = readFileSync(path, 'utf8');
  expect(report).toContain('Cumulative gains of ');
  expect(report).not.toContain('Private person');
});
