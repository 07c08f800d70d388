import { expectAccessible } from './axe';
import { expect, test } from './fixture';

test('an elastic net shows its path, its choice of penalty and what it keeps', async ({ app, file }) => {
  const { page } = app;
  await app.drop(file('glass.csv'));
  await app.pickTarget('type');
  await app.show('Models');
  await app.button('Add a model').click();
  await page.getByRole('menuitem', { name: /^Elastic net/ }).click();
  await page.getByLabel('Folds for the penalty', { exact: true }).fill('2');
  await page.keyboard.press('Enter');
  await app.button('Run this model').click();

  await expect(page.getByRole('img', { name: /^Log loss against Penalty/ })).toBeVisible();
  await page.getByLabel('Class of the coefficient path').selectOption({ label: 'Head' });
  await expect(page.getByRole('img', { name: /^Coefficients against the penalty.*led by.*Al/ })).toBeVisible();
  await page.getByLabel('Class of the coefficients').selectOption({ label: 'Head' });
  const table = page.getByRole('table', { name: 'Coefficients' });
  await expect(table.getByRole('rowheader', { name: 'Ba', exact: true })).toBeVisible();
  await expectAccessible(page, 'the page of an elastic net');

  await page.getByLabel('Penalty', { exact: true }).fill('100');
  await page.keyboard.press('Enter');
  await app.button('Run this model').click();
  await expect(page.getByText('every coefficient is zero')).toBeVisible();
  await expect(table.getByRole('rowheader')).toHaveText(['Intercept']);
});
