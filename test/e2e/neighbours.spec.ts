import { expectAccessible } from './axe';
import { expect, test } from './fixture';

test('nearest neighbours show how k was chosen, and the neighbours of any row', async ({ app, file }) => {
  const { page } = app;
  await app.drop(file('glass.csv'));
  await app.pickTarget('type');
  await app.show('Models');
  await app.button('Add a model').click();
  await page.getByRole('menuitem', { name: /^Nearest neighbours/ }).click();
  await app.button('Run this model').click();
  const curve = page.getByRole('img', { name: /^Error against Neighbours\. Chosen: \d+, (not )?scaled/ });
  await expect(curve).toBeVisible({ timeout: 60_000 });

  await page.getByRole('textbox', { name: 'Neighbours', exact: true }).fill('4');
  await page.keyboard.press('Enter');
  const number = page.getByRole('textbox', { name: 'Row number' });
  await expect(number).toBeHidden();
  await app.button('Run this model').click();
  await number.fill('214');
  await number.press('Enter');
  const table = page.getByRole('table', { name: 'Rows like row 214' });
  await expect(table.getByRole('row')).toHaveCount(6);
  await expect(page.getByText(/^\s*Its 4 neighbours predict \w+ \d+/)).toBeVisible();
  const distances = (await table.locator('tbody tr:not(.selected) > :nth-child(2)').allTextContents()).map(Number);
  expect(distances[0]).toBeGreaterThan(0);
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  await expectAccessible(page, 'Nearest neighbours');

  const nearest = table.getByRole('button').nth(1);
  const row = await nearest.textContent();
  await nearest.click();
  await expect(page.getByRole('table', { name: `Rows like row ${row}` })).toBeVisible();
});
