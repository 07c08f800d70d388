import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './fixture';

test('the memory budget and the cache are set in the window', async ({ app }) => {
  const { page, button } = app;
  await page.getByRole('button', { name: /glass/i }).click();
  await expect(page.getByRole('combobox', { name: 'Target' })).toBeEnabled();
  await button('Memory and cache').click();
  const dialog = page.getByRole('dialog', { name: 'Memory and cache' });
  const budget = dialog.getByRole('textbox', { name: 'Memory budget' });
  const usual = await budget.inputValue();

  await budget.fill('100MB');
  await budget.press('Enter');
  await expect(dialog.getByRole('alert')).toHaveText('The budget must be at least 500 MB, not 100MB.');
  await budget.fill('0.6gb');
  await budget.press('Enter');
  await expect(budget).toHaveValue('600 MB');

  const folder = await dialog.locator('.folder').innerText();
  const entry = join(folder, `${'0'.repeat(64)}.columns`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(entry, Buffer.alloc(1e6));
  await dialog.getByRole('combobox', { name: 'Cache large tables' }).selectOption('no');
  await expect(dialog.getByRole('status')).toHaveText('1 table, 1 MB of at most 20 GB');
  await button('Clear cache').click();
  await expect(dialog.getByRole('status')).toHaveText('0 tables, 0 MB of at most 20 GB');
  expect(existsSync(entry)).toBe(false);

  await button('Reset Memory budget').click();
  await expect(budget).toHaveValue(usual);
  await button('Done').click();
  // The process that held the table has been replaced.
  await button('Run').click();
  await app.finished();
});
