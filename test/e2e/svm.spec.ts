import { expectAccessible } from './axe';
import { expect, test } from './fixture';

test('a support vector machine tunes itself, and shows each pair of classes', async ({ app, file }) => {
  const { page } = app;
  const chart = (name) => page.getByRole('img', { name });
  await app.drop(file('glass.csv'));
  await app.pickTarget('type');
  await app.show('Models');
  await app.button('Add a model').click();
  await page.getByRole('menuitem', { name: /^Support vector machine/ }).click();
  await app.button('Run this model').click();
  await expect(chart(/against Cost\. Chosen: .*gamma/)).toBeVisible({ timeout: 60_000 });
  await expect(chart(/^Support vectors: Win/)).toBeVisible();
  await expect(chart(/^Largest first/)).toBeHidden();

  await page.getByLabel('Pair of classes').selectOption({ label: 'Head and WinF' });
  await expect(chart('Decision values of the learning rows of Head and WinF.')).toBeVisible();
  await expect(chart(/^The probability of WinF is/)).toBeVisible();

  await page.getByLabel('Kernel', { exact: true }).selectOption('linear');
  await expect(page.getByLabel('Gamma', { exact: true })).toBeHidden();
  await page.getByLabel('Standardise', { exact: true }).selectOption('true');
  await page.getByLabel('Cost', { exact: true }).fill('1');
  await page.keyboard.press('Enter');
  await app.button('Run this model').click();
  await expect(chart(/^Largest first/)).toBeVisible({ timeout: 60_000 });
  await expect(chart(/against Cost/)).toBeHidden();
  await expectAccessible(page, 'the page of a support vector machine');
});
