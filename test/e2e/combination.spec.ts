import { expectAccessible } from './axe';
import { expect, test } from './fixture';

const WAVE = Array.from(
  { length: 150 },
  (_, row) => `${(row * 7) % 50},${Math.sin(((row * 7) % 50) / 5) + (row % 11) / 20}`,
);

test('a loess draws its curve, and joins a combination that notices when it changes', async ({ app, file }) => {
  const { page } = app;
  const add = async (name) => {
    await app.button('Add a model').click();
    await page.getByRole('menuitem', { name }).click();
  };
  const open = (name) => page.getByRole('button', { name }).click();
  const tick = (name) => page.getByRole('checkbox', { name });
  await app.drop(file('wave.csv', ['Hour,Tide', ...WAVE].join('\n')));
  await app.pickTarget('Tide');
  await app.show('Models');

  await add(/^Loess/);
  await app.button('Run this model').click();
  await expect(page.getByRole('img', { name: 'Tide against Hour, with the fitted curve.' })).toBeVisible();
  await expect(page.getByText('By 5-fold cross-validation within the learning rows.')).toBeVisible();

  await add(/^Combination/);
  await tick('Tree').check();
  await expect(page.getByText('Tick another')).toBeVisible();
  await tick('Loess').check();
  await app.button('Run this model').click();
  const members = page.getByRole('table', { name: 'Members', exact: true });
  await expect(members.getByRole('row', { name: /Loess/ })).toContainText(/(9\d|100)\.\d%/);
  await expect(page.getByRole('table', { name: /Correlation/ })).toBeVisible();
  await expect(app.button('Show its trees')).toBeHidden();

  await open(/^Loess/);
  await page.getByLabel('Span', { exact: true }).fill('0.4');
  await page.keyboard.press('Enter');
  await open(/^Combination/);
  await expect(tick('Loess')).not.toBeChecked();
  await expect(page.getByText(/The member Loess was ticked with its initial settings/)).toBeVisible();
  await expectAccessible(page, 'the page of a combination');
  await app.button('Use Loess as it is now').click();
  await expect(tick('Loess')).toBeChecked();
  await app.button('Run this model').click();
  await expect(members).toContainText('Span: 0.4');
});
