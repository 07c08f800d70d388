import { expectAccessible } from './axe';
import { expect, test } from './fixture';

test('a linear model takes powers and pairs, and shows its coefficients; discriminants are plotted', async ({
  app,
  file,
}) => {
  const { page, button } = app;
  const add = async (label) => {
    await button('Add a model').click();
    await page.getByRole('menuitem', { name: new RegExp(`^${label}`) }).click();
  };
  const pick = async (field, column) => {
    await page.getByRole('combobox', { name: field }).fill(column);
    await page.getByRole('option', { name: column, exact: true }).click();
  };
  await app.drop(file('credit.csv'));
  await app.pickTarget('Status');
  await app.show('Models');
  await add('Linear model');
  await pick('Powers', 'Age');
  await page.getByLabel('Highest power: Age').selectOption('Degree 3');
  await page.getByLabel('Interactions', { exact: true }).selectOption('Chosen pairs');
  await pick('Add a pair', 'Amount');
  await pick('Add a pair', 'Records');
  await expect(button('Remove pair: Amount × Records')).toBeVisible();
  await button('Run this model').click();

  const terms = page.getByRole('table', { name: 'Coefficients' }).getByRole('rowheader');
  await expect(terms.last()).toContainText('Amount × Records = yes', { timeout: 60_000 });
  await button('p').click();
  await expect(terms.first()).toContainText(/Seniority|Job = partime/);
  await page.getByLabel('Find a term').fill('age');
  await expect(terms).toHaveCount(3);
  await expect(page.getByRole('img', { name: /groups of rows differ from their fitted probability/ })).toBeVisible();
  await expectAccessible(page, 'A logistic regression');

  await add('Linear discriminants');
  await button('Run this model').click();
  await expect(page.getByRole('img', { name: /by class, along Discriminant 1\.$/ })).toBeVisible({ timeout: 60_000 });
});
