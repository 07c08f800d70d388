import { expectAccessible } from './axe';
import { expect, test } from './fixture';

test('the Lab splits an error with no table open, runs its experiments, and resamples a table', async ({
  app,
  file,
}) => {
  const { page } = app;
  const chart = (name) => page.getByRole('img', { name });
  const add = page.getByRole('button', { name: /^Add to report/ });
  const sum = page.getByRole('status', { name: 'The parts of the error' });
  await app.show('Lab');
  await page.getByLabel('Repeats').selectOption('30');
  await expect(chart(/^Repeated fits: Polynomial, degree 3.* of 30 /)).toBeVisible();
  await expect(add).toBeEnabled();
  await expect(chart(/^Against complexity.*lowest with degree at [3-6]\./)).toBeVisible();
  await expect(chart(/^Against sample size/)).toBeVisible();
  const [mse, bias, variance] = (await sum.locator('b').allTextContents()).map(Number);
  expect(bias + variance).toBeCloseTo(mse, 10);
  await expectAccessible(page, 'the Lab');
  await add.click();

  await page.getByLabel('Sample size', { exact: true }).fill('0');
  await page.getByLabel('Degree', { exact: true }).fill('24');
  await expect(page.getByText('With degree at 24, a sample needs 26 rows or more.')).toBeVisible();

  await page.getByRole('radio', { name: 'Experiments' }).check();
  for (const [name, shown] of [
    [/^Under- and overfitting/, /^Overfitting: degree 15/],
    [/^One tree against/, /^100 bagged trees.*gets the wrong class/],
    [/^Connect the dots/, /^100 quarter samples/],
    [/^Subsampling/, /with 50% of the rows/],
    [/^Boosting, step/, /^The tree of step 1\./],
  ]) {
    await page.getByRole('radio', { name }).check();
    await expect(chart(shown)).toBeVisible();
  }
  await page.getByRole('slider', { name: 'Step' }).fill('9');
  await expect(chart(/^The model after step 10\./)).toBeVisible();
  await add.click();
  await expect(app.button('Report (2)')).toBeVisible();

  await app.drop(file('glass.csv'));
  await app.pickTarget('type');
  await app.show('Lab');
  await page.getByRole('radio', { name: 'Bias and variance' }).check();
  await page.getByRole('radio', { name: 'The open table' }).check();
  await page.getByLabel('Learner').selectOption('knn');
  await expect(sum).toContainText('bias² and noise');
  await expect(page.getByText('bias cannot be told from noise')).toBeVisible();
  await page.getByLabel('Sample size', { exact: true }).fill('7');
  await expect(page.getByText('too few learning rows for samples of 1,000 rows')).toBeVisible();
});
