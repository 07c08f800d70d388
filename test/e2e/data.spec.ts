import { expect, test } from './fixture';

const lines = (count, line) => Array.from({ length: count }, (_, place) => line(place)).join('\n');

const ORDERS = `order_id,size,year,price,__proto__,late\n${lines(200, (row) =>
  [
    100_001 + 7 * row,
    ['small', 'large', 'huge'][row % 3],
    1990 + (row % 30),
    row === 1 ? 'n/a' : 1000 + row / 4,
    row % 2 ? '=1+1' : '</script>',
    row % 5 ? 'no' : 'yes',
  ].join(),
)}`;

const showView = (page, name) => page.getByRole('radio', { name }).click();
const cellsOf = (page, row) => page.locator(`[role=row][aria-rowindex="${row + 1}"]`).getByRole('gridcell');
const detailsOf = (page) => page.getByRole('region', { name: 'Details' });

test('cells are written for reading, and a notice leads to its column', async ({ app, file }) => {
  const { page } = app;
  await app.drop(file('orders.csv', ORDERS));
  await expect(cellsOf(page, 1)).toHaveText(['100001', 'small', '1990', '1,000.00', '</script>', 'yes']);
  await expect(cellsOf(page, 2)).toHaveText(['100008', 'large', '1991', 'missing', '=1+1', 'no']);
  await expect(page.getByRole('columnheader', { name: 'order_id' })).toContainText('Ignored');

  await cellsOf(page, 2).nth(4).click();
  await page.keyboard.press('ControlOrMeta+c');
  await expect.poll(app.clipboard).toBe("'=1+1");

  await showView(page, 'Notices');
  await page.getByRole('listitem').filter({ hasText: 'n/a' }).getByRole('button', { name: 'price' }).click();
  await expect(detailsOf(page).getByRole('heading').first()).toHaveText('price');
  await expect(detailsOf(page)).toContainText('1 (0.5%)');
});

test('every row of a table taller than a page can be is in reach', async ({ app, file }) => {
  const { page } = app;
  await app.drop(file('tall.csv', `a,b\n${lines(1_500_000, (row) => `${row + 1},${row % 7}`)}`));
  await cellsOf(page, 1).first().click();
  await page.keyboard.press('ControlOrMeta+ArrowDown');
  await expect(cellsOf(page, 1_500_000).first()).toHaveText('1,500,000');
  await expect(cellsOf(page, 1_500_000).first()).toBeInViewport({ ratio: 1 });

  // The wheel moves by rows, and the scroll bar in proportion.
  await page.mouse.wheel(0, -260);
  await expect(page.getByRole('rowheader').last()).toHaveText('1,499,990');
  await page.getByRole('grid').evaluate((grid) => grid.scrollTo(0, (grid.scrollHeight - grid.clientHeight) / 2));
  await expect(cellsOf(page, 750_000).first()).toHaveText('750,000');
});

test('3,000 columns can be scrolled, searched and given roles', async ({ app, file }) => {
  const { page } = app;
  const line = (cell) => Array.from({ length: 3000 }, (_, column) => cell(column)).join();
  await app.drop(file('wide.csv', `${line((c) => `c${c}`)}\n${lines(40, (row) => line((c) => c * 100 + row))}`));
  await cellsOf(page, 1).first().click();
  await page.keyboard.press('End');
  await expect(cellsOf(page, 1).last()).toHaveText('299,900');
  expect(await page.getByRole('gridcell').count()).toBeLessThan(400);

  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('listbox')).toContainText('2,880 more columns');
  for (let step = 0; step < 20; step++) await page.keyboard.press('ArrowDown');
  await expect(page.locator('[role=option][data-highlighted]')).toBeInViewport({ ratio: 0.9 });
  await page.keyboard.type('c150');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(11);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('combobox', { name: 'Target' })).toHaveValue('c150');
  await expect(page.getByText('Predicting a number from 2,999 columns')).toBeVisible();

  await showView(page, 'Columns');
  await page.getByRole('searchbox').fill('c15');
  await app.button('Ignore these').click();
  // Of the 111 that match, the target keeps its role.
  await expect(page.getByText('Predicting a number from 2,889 columns')).toBeVisible();
  await page.getByLabel('Role of c15', { exact: true }).selectOption('Predictor');
  await expect(page.getByText('Predicting a number from 2,890 columns')).toBeVisible();
});

test('a column is retyped, and its levels are put in order', async ({ app, file }) => {
  const { page } = app;
  await app.drop(file('orders.csv', ORDERS));
  await showView(page, 'Columns');
  await page.getByRole('rowheader', { name: 'size' }).click();
  await page.getByLabel('Type of size').selectOption('Ordered');
  const row = page.getByRole('row').filter({ has: page.getByRole('rowheader', { name: 'size' }) });
  await expect(row).toContainText(' < ');
  for (const level of ['large', 'large', 'small', 'small']) await app.button(`Move ${level} up`).click();
  await app.button('Move small down').click();
  await app.button('Apply this order').click();
  await expect(row).toContainText('large < small < huge');
  await app.button('Reset Type').click();
  await expect(row).toContainText('huge, large, small');
});

test('the import options change how the file is read', async ({ app, file }) => {
  const { page } = app;
  await app.drop(file('semicolons.csv', `weight;kind\n${lines(30, (row) => `${row},5;${'ab'[row % 2]}`)}`));
  await expect(cellsOf(page, 1)).toHaveText(['0.5', 'a']);
  await showView(page, 'Import');
  await expect(page.getByLabel('Separator').locator(':checked')).toHaveText('Auto: Semicolon');
  await page.getByLabel('Header', { exact: true }).selectOption('No');
  await expect(page.getByRole('banner')).toContainText('31 rows');
  await expect(page.getByRole('region', { name: 'Preview' }).getByRole('cell').first()).toHaveText('weight');
  await app.button('Reset Header').click();
  await expect(page.getByRole('banner')).toContainText('30 rows');
});

test('the design shows its row counts, or why it cannot be run', async ({ app, file }) => {
  const { page } = app;
  const enter = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  await app.drop(file('orders.csv', ORDERS));
  await app.pickTarget('late');
  await app.button('Change the design').click();
  await expect(page.getByText('160 learning rows')).toBeVisible();
  await enter('Percent of rows', '35');
  await expect(page.getByText('70 test rows')).toBeVisible();

  await enter('Folds', '1');
  await expect(page.getByRole('alert')).toContainText('from 2 to 100');
  await enter('Folds', '8');
  await expect(page.getByText('Fold 8', { exact: true })).toBeVisible();

  await showView(page, 'None');
  await expect(page.getByText('200 learning rows')).toBeVisible();
  const later = file('later.csv', ORDERS.split('\n').slice(0, 31).join('\n'));
  await app.choose(later, () => showView(page, 'Second file'));
  await expect(page.getByText('30 test rows')).toBeVisible();
  await expect(page.getByRole('radio', { name: 'Second file' })).toBeChecked();

  await showView(page, 'Number');
  await expect(page.getByRole('heading', { name: 'This design cannot be run' })).toBeVisible();
  await expect(page.getByRole('radio', { name: 'Number' })).toBeChecked();
});
