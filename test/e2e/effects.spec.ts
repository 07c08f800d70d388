import { expect, test } from './fixture';

/** The target is the sign of the product of a and b, plus c. */
const TABLE = Array.from({ length: 120 }, (_, row) => {
  const [a, b, c] = [0.618, 0.414, 0.732].map((turn) => ((row * turn) % 1) - 0.5);
  return [a, b, c].map((cell) => cell.toFixed(3)).concat(8 * a * b + c > 0 ? 'up' : 'down');
});

test('effects, interactions and fitted functions are drawn and can be added to the report', async ({ app, file }) => {
  const { page } = app;
  const chart = (name) => page.getByRole('img', { name });
  await app.drop(file('product.csv', ['a,b,c,sign', ...TABLE].join('\n')));
  await app.pickTarget('sign');
  await app.show('Models');
  await page.getByText('Random forest').first().click();
  await page.getByLabel('Trees', { exact: true }).fill('20');
  await page.keyboard.press('Enter');
  await app.button('Run this model').click();
  await expect(page.getByText('Error out of bag')).toBeVisible();
  await app.show('Explain');
  await page.getByRole('radio', { name: 'Effects' }).click();

  await page.getByRole('combobox', { name: 'Column' }).fill('c');
  await page.getByRole('option', { name: 'c', exact: true }).click();
  await expect(chart(/^Probability of \w+ by c: the mean runs from/)).toBeVisible();
  await page.getByRole('radio', { name: 'Centred' }).click();
  await expect(page.getByText(/less that at -0\.\d+\. Faint lines are 60 of those rows/)).toBeVisible();

  const pairs = page.getByRole('table', { name: 'Interactions' }).getByRole('button');
  await expect(pairs.first()).toHaveText(/^[ab] × [ab]$/);
  await pairs.last().click();
  await expect(chart(`by ${(await pairs.last().textContent()).replace('×', 'and')}:`)).toBeVisible();
  await pairs.first().click();
  await page.getByRole('button', { name: /^Add to report: .*interactions/ }).click();
  await expect(page.getByRole('button', { name: /^In the report/ })).toBeVisible();

  await page.getByRole('radio', { name: 'Fitted' }).click();
  await expect(page.getByText('Faint lines are the 20 members that Random forest combines.')).toBeVisible();
  await page.getByRole('radio', { name: 'Surface' }).click();
  await expect(chart(/over [ab] and [ab]: the prediction runs from/)).toBeVisible();
  await page.getByRole('radio', { name: 'Boundaries' }).click();
  await expect(chart(/it predicts 2 classes/)).toBeVisible();
  await expect(page.getByText(/commonest level:\s+c = -?0/)).toBeVisible();
  await page.getByRole('button', { name: /^Add to report/ }).click();
  await app.button('Add with the values').click();
  await expect(page.getByRole('button', { name: /^In the report/ })).toBeVisible();
});
