import { expect, test } from './fixture';

/** A churn table with an identifier, a refund that only leavers get, and a fifth of its rows entered twice. */
function churn() {
  const rows = Array.from({ length: 300 }, (_, row) => {
    const left = (row * 7) % 11 < 4;
    return `${(row * 37) % 101},${(row * 53) % 89},${left ? 5 + (row % 40) : 0},${left ? 'yes' : 'no'}`;
  });
  const entered = [...rows, ...rows.slice(0, 60)].map((row, place) => `${place + 1},${row}`);
  return ['id,age,visits,refund,left', ...entered].join('\n');
}

test('findings are shown with their evidence, mended with a click and undone', async ({ app, file }) => {
  const { page, button } = app;
  const finding = (name) => page.getByRole('article', { name });
  await app.drop(file('churn.csv', churn()));
  await page.getByRole('radio', { name: 'Health (1)' }).click();
  await expect(finding('The identifier "id" is left out')).toBeVisible();

  await app.pickTarget('left');
  await expect(page.getByRole('radio', { name: 'Health (3)' })).toBeChecked();
  await expect(finding('"refund" gives the target away')).toContainText('right in 100.0%');

  await button('Keep one of each').click();
  await expect(page.getByText('240 learning rows in 5 folds')).toBeVisible();
  await expect(page.getByRole('radio', { name: 'Health (2)' })).toBeChecked();
  await button('Undo').click();
  await expect(finding('duplicates')).toBeVisible();

  await button('Run').click();
  await app.finished();
  const alarm = page.getByRole('alert').filter({ hasText: 'gives the target away' });
  await alarm.getByRole('button', { name: 'Leave it out' }).click();
  await expect(page.getByText('These results are out of date')).toBeVisible();
  await expect(alarm).toBeHidden();

  await app.show('Data');
  await button('Undo').click();
  await expect(finding('"refund" gives the target away')).toBeVisible();
});
