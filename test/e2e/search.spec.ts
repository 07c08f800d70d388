import { expect, test } from './fixture';

test('a search fills the table as it goes, and can be stopped with what it has', async ({ app, file }) => {
  await app.drop(file('glass.csv'));
  await app.pickTarget('type');
  await app.button('Find the best model').click();
  await app.page.getByRole('dialog').getByText('5 min').click();
  await app.page.getByRole('dialog').getByRole('button', { name: 'Start' }).click();
  await expect(app.page.getByText(/leads, with the lowest cross-validated error/)).toBeVisible();
  await expect(app.button('Find the best model')).toBeDisabled();
  await expect(app.comparison.getByRole('radio', { disabled: false }).nth(2)).toBeAttached();
  await app.button('Stop and keep these').click();
  await expect(app.page.getByText('Stopped early.')).toBeVisible();
  await expect(app.jobs).toBeHidden();
  expect(await app.comparison.getByRole('radio', { disabled: false }).count()).toBeGreaterThan(2);

  await app.pickTarget('RI');
  await expect(app.page.getByText('Search for the best model')).toBeHidden();
});
