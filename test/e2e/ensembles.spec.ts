import { expectAccessible } from './axe';
import { expect, test } from './fixture';

test('a constrained boosting draws its curve as it runs, and opens its trees', async ({ app, file }) => {
  const { page } = app;
  const enter = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  await app.drop(file('ames.csv'));
  await app.pickTarget('Sale_Price');
  await app.show('Models');
  await page.getByRole('button', { name: /^Boosting/ }).click();

  await page.getByRole('combobox', { name: 'Monotone constraints' }).pressSequentially('liv');
  await page.getByRole('option', { name: 'Gr_Liv_Area' }).click();
  await expect(page.getByLabel('Direction: Gr_Liv_Area')).toHaveValue('up');

  await test.step('the live curve', async () => {
    await page.getByLabel('Early stopping', { exact: true }).selectOption('none');
    await enter('Steps', '100000');
    await app.button('Run this model').click();
    const curve = page.getByRole('img', { name: /while it learns/ });
    const pixels = () => curve.locator('canvas').evaluate((canvas) => canvas.toDataURL());
    const first = await pixels();
    await expect.poll(pixels).not.toBe(first);
    await app.show('Compare');
    await expect(curve).toBeVisible();
    await app.jobs.getByRole('button', { name: /Cancel/ }).click();
    await expect(curve).toBeHidden();
  });

  await app.show('Models');
  await enter('Steps', '5');
  await app.button('Run this model').click();
  await expect(page.getByRole('img', { name: /out-of-bag loss at each step. Over 5 steps/ })).toBeVisible();
  await expectAccessible(page, 'the page of boosting');

  await app.button('Show its trees').click();
  await expect(page.getByText('Boosting, tree 1: 31 leaves')).toBeVisible();
  await enter('Tree', '99');
  await expect(page.getByText('Boosting, tree 5:')).toBeVisible();
  await app.button('Previous tree').click();
  await expect(page.getByText('Boosting, tree 4:')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('Added to Sale_Price');
  await expectAccessible(page, 'a member tree');
  await page.getByRole('radio', { name: 'Rules' }).click();
  await expect(page.getByRole('columnheader', { name: 'Adds' })).toBeVisible();
});
