import { expectAccessible } from './axe';
import { expect, test } from './fixture';

test('a setting is swept and its best value used, and learning curves are drawn', async ({ app, file }) => {
  const { page } = app;
  const depthChart = page.getByRole('img', { name: /error of Tree against Greatest depth/ });
  const complexity = async () => {
    await app.show('Compare');
    await page.getByRole('radio', { name: 'Complexity' }).check();
  };
  await app.drop(file('glass.csv'));
  await app.pickTarget('type');
  await app.show('Tree');
  await app.button('Grow the tree').click();
  await expect(page.getByRole('tree')).toBeVisible();
  await complexity();

  await page.getByLabel('Values').fill('1, deep');
  await expect(page.getByRole('alert')).toContainText('not "deep"');
  await page.getByLabel('Values').fill('1, 5, 8');
  await app.button('Sweep').click();
  await expect(page.getByText(/At 1 the model underfits.*The model as it is/)).toBeVisible();
  await expect(page.getByText('“Pruning” is set to None')).toBeVisible();
  await app.button('Draw learning curves').click();
  await expect(page.getByText(/More rows (would|may)/)).toBeVisible();
  await expect(app.jobs).toBeHidden();
  await expectAccessible(page, 'sweeps');

  await page.reload();
  await complexity();
  await app.button('Use this value').click();
  await expect(page.getByText('The model already has the best value.')).toBeVisible();
  await expect(page.getByText('Out of date, and not shown: Tree.')).toBeVisible();

  await app.show('Models');
  await expect(page.getByText(/“Greatest depth” was picked .*a little flattering/)).toBeVisible();
  await page.getByLabel('Fewest rows in a leaf').fill('9');
  await page.keyboard.press('Enter');
  await complexity();
  await expect(page.getByText('This sweep is out of date')).toBeVisible();
  await expect(depthChart).toBeHidden();
});
