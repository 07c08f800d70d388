import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectAccessible } from './axe';
import { compare, expect, test } from './fixture';

/** Pictures of 4 by 4, whose class is told by the pixel in row 1 and column 2. */
function pictures() {
  const names = Array.from({ length: 16 }, (_, cell) => `p${cell >> 2}_${cell % 4}`);
  const rows = Array.from({ length: 60 }, (_, row) => {
    const cells = names.map((_, cell) => Math.floor(1e4 * Math.abs(Math.sin(1 + 16 * row + cell))) % 50);
    return [...cells, cells[6] < 25 ? 'dark' : 'light'];
  });
  return [[...names, 'shade'], ...rows].join('\n');
}

test('importance is measured, drawn as a heat map and added to the report', async ({ app, file, folder }) => {
  const { page } = app;
  await compare(app, file('pictures.csv', pictures()), 'shade');
  await page.getByRole('radio', { name: 'Baseline' }).check();
  await page.getByRole('table', { name: 'Confusion matrix' }).getByRole('button').last().click();
  await expect(page.getByRole('list', { name: 'Rows as pictures' })).toContainText(/(dark|light)\s+Row \d+/);
  await page.keyboard.press('Escape');
  await app.show('Explain');
  await page.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'Random forest' });
  await expect(page.getByText(/^Rise in Brier score\. On the 12 test rows, shuffled 5 times\./)).toBeVisible();
  await expect(page.getByRole('img', { name: /^A heat map\. Most important first: p1_2: / })).toHaveCount(2);
  await expect(page.getByRole('img', { name: /^A heat map of the permutation importance/ })).toHaveCount(3);
  await expect(page.getByRole('img', { name: /^Rise in Brier score for .* first: p1_2,/ })).toBeVisible();

  await page.getByRole('radio', { name: 'Error rate' }).click();
  await page.getByRole('combobox', { name: 'Rows judged' }).selectOption({ label: 'Rows of class dark' });
  await app.button('Show as bars: Permutation importance').click();
  await expect(page.getByRole('img', { name: /^Most important first: p1_2: [\d.]+% ± / })).toBeVisible();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await app.button('Add to report: Importance: Random forest').click();
  await expectAccessible(page, 'Importance');

  await app.button('Report (1)').click();
  const path = join(folder, 'report.html');
  await app.save(path, () => app.button('Save report').click());
  const report = readFileSync(path, 'utf8');
  expect(report).toMatch(/<h3[^>]*>Importance: Random forest<\/h3>/);
  expect(report).toMatch(/Rise in error rate\. On the \d+ rows of class dark among the 12 test rows/);

  await app.pickTarget('p0_0');
  await expect(page.getByRole('heading', { name: 'The results are out of date' })).toBeVisible();
  await app.button('Report').click();
  await expect(page.getByText('Out of date, and left out.')).toBeVisible();
  await app.button('Remove Importance: Random forest').click();
  await expect(page.getByText(/^None yet\./)).toBeVisible();
});
