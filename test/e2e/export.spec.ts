import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, expect, test } from './fixture';

test('a model is previewed, copied and saved as SQL', async ({ app, file, folder }) => {
  const { page } = app;
  const rows = Array.from({ length: 60 }, (_, row) => `${row % 20},${row % 20 < 9 ? 'low' : 'high'}`);
  await compare(app, file('small.csv', ['</script>,y', ...rows].join('\n')), 'y');
  await app.show('Deliver');
  await page.getByRole('radio', { name: 'Export' }).check();
  const preview = page.getByRole('textbox', { name: 'The start of the export' });
  const table = page.getByRole('textbox', { name: 'Table' });

  await page.getByRole('combobox', { name: 'Database' }).selectOption('PostgreSQL');
  await table.fill('');
  await expect(page.getByText('Give the table a name')).toBeVisible();
  await table.fill('sales.new');
  await expect(preview).toHaveValue(/FROM "sales"\."new" AS coppice_row CROSS JOIN LATERAL/);
  await expect(page.getByRole('listitem').filter({ hasText: '</script>' })).toBeVisible();

  await app.button('Copy').click();
  await expect(page.getByText(/^Copied .* as SQL for PostgreSQL/)).toBeVisible();
  const saved = join(folder, 'model.sql');
  await app.save(saved, () => app.button('Save…').click());
  expect(readFileSync(saved, 'utf8')).toBe(await app.clipboard());

  await page.getByRole('combobox', { name: 'Format' }).selectOption('PMML');
  await expect(preview).toHaveValue(/<PMML /);
  await expect(table).toBeHidden();
});
