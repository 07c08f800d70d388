import { expectAccessible } from './axe';
import { compare, expect, test } from './fixture';

const TABLE = ['x,status,price']
  .concat(
    Array.from({ length: 300 }, (_, row) => {
      const [x, luck] = [(row % 100) / 100, (row * 0.618034) % 1];
      return `${x},${luck < x ** 2 ? 'bad' : 'good'},${(1 + 9 * x) * (0.5 + ((row * 0.414214) % 1))}`;
    }),
  )
  .join('\n');

test('costs and a threshold judge the models again without a run, and numbers get intervals', async ({ app, file }) => {
  const { page } = app;
  const tab = (name) => page.getByRole('radio', { name, exact: true }).check();
  const figure = (name) => page.getByRole('term').getByText(name, { exact: true }).locator('+ dd');
  const exact = page.getByLabel('Exact threshold');
  await compare(app, file('loans.csv', TABLE), 'status');
  await tab('Decisions');
  await page.getByLabel('Model', { exact: true }).selectOption({ label: 'Baseline' });
  await expect(figure('Recall')).toHaveText('0.0%');

  await page.getByLabel('bad taken for good').fill('4');
  await page.keyboard.press('Enter');
  await expect(exact).toHaveValue('0.200');
  await expect(figure('Recall')).toHaveText('100.0%');

  await page.getByLabel('Model', { exact: true }).selectOption({ label: 'Random forest' });
  await page.getByRole('slider', { name: 'Threshold' }).fill('0.8');
  await expect(page.getByText(/predicts bad where .* 0\.8, a threshold that was set by hand/)).toBeVisible();
  const byHand = await figure('Cost per row').textContent();
  await tab('Overview');
  const row = app.comparison.getByRole('row', { name: /Random forest/ });
  await expect(row).toContainText('At 0.8');
  const cells = await row.getByRole('cell').allTextContents();
  expect(cells.map(parseFloat)).toContainEqual(expect.closeTo(Number(byHand), 2));
  await expect(page.getByText(/out of date/)).toBeHidden();

  await tab('Decisions');
  await expect(exact).toHaveValue('0.800');
  await app.button('Pick the least cost').click();
  await expect(page.getByText(/chosen without its rows/)).toBeVisible();
  expect(Number(await figure('Cost per row').textContent())).toBeLessThan(Number(byHand));
  await expectAccessible(page, 'the threshold');

  await app.show('Tree');
  await app.button('Grow it for the costs').click();
  await expect(page.getByRole('region', { name: 'Studio' })).toBeVisible();
  await expect(app.button('Grow it for the costs')).toBeHidden();
  await app.show('Deliver');
  await app.drop(file('new.csv', TABLE));
  await app.save(file('scored.csv', ''), () => app.button('Score and save…').click());
  await expect(page.getByRole('table', { name: 'Errors' }).getByRole('row').nth(1)).toContainText('Cost');

  await app.pickTarget('price');
  await app.button('Run').click();
  await expect(page.getByRole('img', { name: /^90% intervals around predicted price, covering/ })).toBeVisible();
  await expect(app.jobs).toBeHidden({ timeout: 60_000 });
  await tab('80%');
  await expect(page.getByRole('img', { name: /^80% intervals/ })).toBeVisible();
});
