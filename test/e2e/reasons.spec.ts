import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, growTree, test } from './fixture';

test('a row’s reasons and path, and those of many rows, are shown and added to the report', async ({
  launch,
  file,
  folder,
}) => {
  const app = await launch(1);
  const { page } = app;
  await growTree(app, file('glass.csv'), 'type');
  await app.show('Explain');
  await page.getByRole('radio', { name: 'Reasons' }).check();
  await page.getByRole('combobox', { name: 'Model' }).selectOption({ index: 0 });

  const waterfall = page.getByRole('img', { name: /^For row 1 the probability of .* pts/ });
  const [, probability] = /is ([\d.]+%)/.exec(await waterfall.getAttribute('aria-label'));
  const path = page.getByRole('table', { name: 'Path through the tree' });
  await expect(path.getByRole('cell').last()).toHaveText(probability);
  await page.getByRole('button', { name: /^Add to report/ }).click();
  await app.button('Add with the values').click();

  await page.getByRole('radio', { name: 'Many rows' }).check();
  await expect(page.getByRole('img', { name: /^Mean size of contribution\. \w+: [\d.]+ pts/ })).toBeVisible();
  await expect(page.getByRole('img', { name: /^The contribution of \w+ to the probability/ })).toBeVisible();
  await page.getByRole('button', { name: /^Add to report/ }).click();
  await app.button('Add with the values').click();
  await expect(page.getByRole('button', { name: /^In the report/ })).toBeVisible();

  await app.show('Compare');
  const saved = join(folder, 'report.html');
  await app.save(saved, () => app.button('Save report').click());
  const report = readFileSync(saved, 'utf8');
  for (const title of ['Reasons for row 1', 'Path through the tree', 'Reasons over many rows'])
    expect(report).toContain(title);
});
