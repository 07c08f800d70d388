import { expectAccessible } from './axe';
import { expect, test } from './fixture';

test('a forest shows its out-of-bag error, two importances, a map, outliers and similar rows', async ({
  app,
  file,
}) => {
  const { page } = app;
  await app.drop(file('glass.csv'));
  await app.pickTarget('type');
  await app.show('Models');
  await page.getByText('Random forest').first().click();
  await app.button('Run this model').click();
  await expect(page.getByText('Error out of bag').locator('+ dd')).toHaveText(/^[12]\d\.\d%$/, { timeout: 60_000 });

  await page.getByRole('radio', { name: 'Permutation' }).click();
  await expect(page.getByRole('img', { name: /^Most important first: \w+: [\d.]+% ± / })).toBeVisible();

  await app.button('Map the rows').click();
  const outliers = page.getByRole('table', { name: 'Outliers' });
  const listed = async () => (await outliers.locator('tbody th').allTextContents()).map(Number);
  await expect(outliers).toBeVisible();
  await expect(page.getByText(/^All 171 learning rows/)).toBeInViewport();
  const [furthest] = await listed();
  await outliers.getByRole('button', { name: String(furthest), exact: true }).click();
  await expect(page.getByRole('table', { name: `Rows like row ${furthest}` }).getByRole('row')).toHaveCount(12);
  await outliers.getByRole('button', { name: 'Row', exact: true }).click();
  expect(await listed()).toEqual((await listed()).sort((a, b) => a - b));

  const number = page.getByRole('textbox', { name: 'Row number' });
  await number.fill('215');
  await number.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('Type a row number from 1 to 214.');
  await number.fill('214');
  await number.press('Enter');
  await expect(page.getByRole('table', { name: 'Rows like row 214' })).toBeVisible();
  await expectAccessible(page, 'A forest’s diagnostics');

  // The pointer crosses the map until it is over a point.
  const map = page.getByRole('img', { name: /placed by their proximities/ }).locator('canvas');
  await map.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await map.boundingBox();
  for (let step = 0; (await map.evaluate(({ style }) => style.cursor)) !== 'pointer'; step++) {
    await page.mouse.move(x + width * ((0.618 * step) % 1), y + height * ((0.414 * step) % 1));
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await page.mouse.down();
  await page.mouse.up();
  await expect(number).not.toHaveValue('214');

  await app.show('Data');
  await app.show('Models');
  await expect(outliers).toBeVisible();
  await page.getByLabel('Trees', { exact: true }).fill('20');
  await page.keyboard.press('Enter');
  await expect(outliers).toBeHidden();
});
