import { expect, test } from './fixture';

const row = (i) =>
  `${i % 9 ? i : -999},${1 + (i % 4)},${['rent', 'Rent', 'own', 'boat', 'NA'][i % 5]},${i % 3},${i % 2 ? 'a' : 'b'}`;
const HOMES = ['price,lot area,home,cars,class', ...Array.from({ length: 40 }, (_, i) => row(i))].join('\n');

test('a table is shaped by steps that can be edited and removed', async ({ app, file }) => {
  const { page, button } = app;
  const show = (name) => page.getByRole('radio', { name }).click();
  const line = (name) => page.getByRole('rowheader', { name, exact: true });
  const steps = page.getByRole('list', { name: 'Steps' }).getByRole('listitem');
  await app.drop(file('homes.csv', HOMES));
  await app.pickTarget('class');

  await show('Steps');
  await button('Add a column').click();
  await page.getByLabel('Name').fill('unit');
  const formula = page.getByRole('textbox', { name: 'Formula' });
  await formula.fill('price / home');
  await expect(page.locator('mark')).toHaveText('home');
  await expect(button('Add step')).toBeDisabled();
  await formula.fill('price / ');
  await button('lot area').click();
  await expect(page.getByRole('table', { name: 'Preview' })).toContainText('0.5');
  await button('Add step').click();
  await button('Filter rows').click();
  await page.getByLabel('Keep the rows').fill('unit < 100');
  await expect(page.getByText('Keeps 40 of 40 rows')).toBeVisible();
  await page.keyboard.press('Enter');

  await show('Notices');
  await button('Merge the spellings in home').click();
  await show('Columns');
  await line('price').click();
  await page.getByLabel('Values that mean missing').fill('-999');
  await page.keyboard.press('Enter');
  await line('home').click();
  await page.getByLabel('Marks that are categories').fill('NA');
  await page.keyboard.press('Enter');
  for (const level of ['NA', 'boat']) await page.getByLabel(`Select level ${level}`).check();
  await page.getByLabel('Name of the merged level').fill('other');
  await button('Merge 2').click();
  await expect(page.getByLabel('Select level other')).toBeVisible();

  await line('home').click();
  await line('cars').click({ modifiers: ['Shift'] });
  await page.getByLabel('Role', { exact: true }).selectOption('Ignored');
  await expect(page.getByText('from 3 columns')).toBeVisible();
  await page.getByLabel('Type', { exact: true }).selectOption('Ordered');
  await expect(page.getByRole('cell', { name: '0 < 1 < 2' })).toBeVisible();

  // The mark went before the formula, and so the filter now removes its rows.
  await show('Steps');
  await expect(steps).toContainText(['5 cells made missing', 'missing in 5 rows', '5 rows removed', 'Rent', 'other']);
  await button('Edit step 3').click();
  await page.getByLabel('Keep the rows').fill('unit < 100 or isMissing(unit)');
  await button('Save step').click();
  await expect(steps.nth(2)).toContainText('0 rows removed');
  await button('Remove step 2').click();
  await expect(steps.nth(1)).toContainText('There is no column "unit"');
  await button('Remove step 2').click();
  await expect(page.getByText('from 2 columns')).toBeVisible();

  // Changes made in one turn of the page cannot have heard from main in between.
  const atOnce = (value, ...labels) =>
    page.evaluate(
      ([value, labels]) => {
        for (const label of labels) {
          const select = globalThis.document.querySelector(`select[aria-label="${label}"]`);
          select.selectedIndex = [...select.options].findIndex(({ text }) => text.trim() === value);
          select.dispatchEvent(new Event('change', { bubbles: true }));
        }
      },
      [value, labels],
    );
  await show('Columns');
  await atOnce('Predictor', 'Role of home', 'Role of cars');
  await expect(page.getByText('from 4 columns')).toBeVisible();
  await atOnce('Category', 'Type of lot area', 'Type of cars');
  await expect(page.getByRole('cell', { name: '1, 2, 3, 4' })).toBeVisible();
  await expect(page.getByRole('cell', { name: '0, 1, 2' })).toBeVisible();
});
