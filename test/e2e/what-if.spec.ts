import { expect, test } from './fixture';

test('changing a row moves the prediction, flags what is new, and can be undone', async ({ app, file }) => {
  const { page } = app;
  const lines = Array.from({ length: 60 }, (_, row) => {
    const [size, town] = [row % 20, row % 3 ? 'York' : 'Ely'];
    const price = 100 + 10 * size + (town === 'Ely' ? 50 : 0) + (row === 31 ? 0.01 : 0);
    return [size, town, `2024-03-${10 + (row % 7)}`, price];
  });
  await app.drop(file('houses.csv', ['size,town,sold,price', ...lines].join('\n')));
  await app.pickTarget('price');
  await app.show('Models');
  await app.button('Add a model').click();
  await page.getByRole('menuitem', { name: /^Linear model/ }).click();
  await app.button('Run this model').click();
  await app.show('Explain');
  await page.getByRole('radio', { name: 'What if' }).check();

  const table = page.getByRole('table', { name: 'Predictions' });
  const changed = table
    .getByRole('row', { name: /^Linear/ })
    .getByRole('cell')
    .nth(2);
  await expect(changed).toHaveText(/^150\.0\s*[\d.]+ to [\d.]+/);
  await page.getByRole('slider', { name: 'Slide size' }).fill('12');
  await expect(changed).toHaveText(/^270\.0/);
  await page.getByRole('combobox', { name: 'town' }).selectOption('York');
  await expect(changed).toHaveText(/^220\.0/);

  const flag = page.getByText(/outside the training range/);
  await page.getByRole('spinbutton', { name: 'size' }).fill('30');
  await expect(changed).toHaveText(/^400\.0/);
  await page.getByLabel('sold', { exact: true }).fill('2024-03-01');
  await expect(flag).toContainText('"size", "sold"');
  await app.button('Reset size').click();
  await expect(changed).toHaveText(/^100\.0/);
  await app.button('Make town missing').click();
  await expect(flag).toContainText('"town", "sold"');
  await app.button('Add to report: What if: row 1').click();
  await app.button('Add with the values').click();
  await expect(app.button('Report (1)')).toBeVisible();
  await app.button('Reset all').click();
  await expect(flag).toBeHidden();

  const number = page.getByRole('textbox', { name: 'Row number' });
  await number.fill('61');
  await number.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('Type a row number from 1 to 60.');
  await app.button('Worst predicted').click();
  await expect(page.getByText('Row 32’s actual price is')).toContainText('210.01');
});
