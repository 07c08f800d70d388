import { expectAccessible } from './axe';
import { expect, test } from './fixture';

const VISITS = [
  'clinic,day,dose,outcome',
  ...Array.from({ length: 150 }, (_, row) => {
    const day = new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10);
    return `c${row % 15},${day},${row % 4},${row % 37 === 5 ? 'relapse' : row % 4 > 1 ? 'well' : 'ill'}`;
  }),
].join('\n');

test('each scheme is drawn, and results are named by theirs and go stale with it', async ({ app, file }) => {
  const { page } = app;
  const choose = (label, option) => page.getByLabel(label, { exact: true }).selectOption({ label: option });
  const shown = (text) => expect(page.getByText(text).first()).toBeVisible();
  await app.drop(file('visits.csv', VISITS));
  await app.pickTarget('outcome');
  await app.button('Change the design').click();

  await choose('Scheme', 'Repeated K-fold');
  await shown('… to repeat 3, fold 5');
  await choose('Scheme', 'Half and half');
  await shown('Repeat 5, half 2');
  await choose('Scheme', 'Random splits');
  await page.getByLabel('Percent held out', { exact: true }).fill('40');
  await page.keyboard.press('Enter');
  await expect(page.getByTitle('Learns from 72 rows, and is judged on 48 rows')).toHaveCount(10);
  await choose('Scheme', 'By time');
  await shown('5 splits in order of day');
  await expect(page.getByTitle('Learns from 20 rows, and is judged on 20 rows')).toBeVisible();
  await choose('Scheme', 'By group');
  await shown('Choose the column that gives each row’s group.');
  await choose('Group by', 'clinic');
  await shown('in 12 groups');
  await shown('2 predictors');
  await expectAccessible(page, 'a design by group');

  await app.button('Run').click();
  await app.finished();
  await shown(/5-fold cross-validation grouped by clinic on 120 learning rows/);
  await app.show('Data');
  await choose('Scheme', 'K-fold');
  await app.show('Models');
  await page.getByRole('region', { name: 'Models', exact: true }).getByRole('button', { name: /^Tree/ }).click();
  await shown('The data, design or settings have changed.');
  await shown('It never predicted the class "relapse"');
});
