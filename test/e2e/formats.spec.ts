import { idx, workbook } from '../unit/io/formats/files';
import { expect, test } from './fixture';

test('a table is pasted, and each doubt about a file is settled by a button', async ({ app, file }) => {
  const { page } = app;
  const cell = (name) => page.getByRole('main').getByText(name, { exact: true }).first();

  await page.evaluate(() => navigator.clipboard.writeText('town\tday\nLeeds\t03/04/2024\nYork\t05/04/2024\n'));
  await app.button('Paste a table').click();
  await expect(page.getByRole('alert')).toContainText('may be day first or month first');
  await app.button('Day first').click();
  await expect(page.getByRole('button', { name: 'Show all rows' })).toBeVisible();

  await page.evaluate(() => navigator.clipboard.writeText('town\tshare\nBath\t1,234\nHull\t2,345\n'));
  await app.show('Start');
  await page.keyboard.press('ControlOrMeta+V');
  await app.button('Decimal comma').click();
  await page.getByRole('button', { name: 'Show all rows' }).click();
  await expect(cell('1.234')).toBeVisible();

  const unicode = file('unicode.txt', Buffer.from('\ufefftown\tx\r\nForlì\t1\r\nCefalù\t2\r\n', 'utf16le'));
  await app.drop(unicode);
  await app.button('Back to my table').click();
  await expect(cell('Bath')).toBeVisible();
  await app.drop(unicode);
  await app.button('UTF-16').click();
  await expect(cell('Forlì')).toBeVisible();

  const sheet = (name) => ({
    name,
    rows: [
      ['town', 'x'],
      [`${name}ampton`, 1],
      ['Ely', 2],
    ],
  });
  await app.drop(file('book.xlsx', workbook([sheet('North'), sheet('South')])));
  await expect(cell('Northampton')).toBeVisible();
  await app.button('South').click();
  await expect(cell('Southampton')).toBeVisible();
  await expect(page.getByLabel('Separator', { exact: true })).toBeHidden();

  await app.drop([file('a-labels-idx1-ubyte', idx([2], [7, 3])), file('a-images-idx3-ubyte', idx([2, 1], [0, 9]))]);
  await expect(page.getByRole('columnheader').filter({ hasText: 'label' })).toBeVisible();
});
