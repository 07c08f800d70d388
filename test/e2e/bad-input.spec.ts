import { compare, expect, test } from './fixture';

const rows = (line) => Array.from({ length: 60 }, (_, row) => line(row)).join('\n');

test('an empty file and a constant target each get a message that names the cause', async ({ app, file }) => {
  await app.drop(file('nothing.csv', ''));
  await expect(app.page.getByRole('main')).toContainText(/nothing\.csv.* is empty/);
  await expect(app.button('Run')).toBeDisabled();

  await app.drop(file('flat.csv', `x,same\n${rows((row) => `${row % 7},yes`)}`));
  await app.pickTarget('same');
  await expect(app.page.getByRole('status')).toContainText(/"same".*(same value|one value|constant)/);
  await app.button('Run').click();
  await expect(app.jobs.getByRole('alert')).toContainText('"same"');
  await expect(app.comparison).toBeHidden();
});

test('a bad file or setting leaves the results as they were', async ({ app, file }) => {
  await compare(app, file('glass.csv'), 'type');
  const before = await app.comparison.textContent();
  await app.drop(file('nothing.csv', ''));
  await expect(app.page.getByRole('alert')).toContainText('is empty');
  await expect(app.page.getByRole('alert')).not.toContainText('coppice-uploads');

  await app.show('Models');
  await app.page.getByLabel('Greatest depth').fill('0');
  await app.page.keyboard.press('Enter');
  await expect(app.page.getByRole('main')).toContainText('a whole number from 1 to 100');
  await app.show('Compare');
  await expect(app.comparison).toHaveText(before);
});

test('a file in another encoding is read once the encoding is chosen', async ({ app, file }) => {
  await app.drop(
    file('old.csv', Buffer.from(`città,x\n${rows((row) => `${row % 2 ? 'Forlì' : 'Cefalù'},${row}`)}`, 'latin1')),
  );
  await expect(app.page.getByRole('main')).toContainText('old.csv is not valid utf-8 text');
  await app.page.getByLabel('Encoding', { exact: true }).selectOption({ label: 'Western (1252)' });
  await app.pickTarget('città');
  await expect(app.page.getByRole('cell', { name: 'Forlì' }).first()).toBeVisible();
  await expect(app.button('Run')).toBeEnabled();
});
