import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectAccessible } from './axe';
import { expect, growTree, test } from './fixture';
import { CLI } from './hosts';

const rows = (count, lineOf) => Array.from({ length: count }, (_, row) => lineOf(row)).join('\n');

test('scores a file as the command line does with the saved model', async ({ app, file, folder }) => {
  const { page, button } = app;
  const learning = rows(120, (n) => `${n % 10},${n % 3 ? 'red' : 'blue'},${n % 10 > 4 && n % 3 ? 'yes' : 'no'}`);
  await growTree(app, file('learn.csv', `size,colour,sold\n${learning}`), 'sold');
  await app.show('Deliver');

  await app.choose(file('short.csv', 'size,color\n1,red'), () => button('Choose a file…').click());
  await expect(page.getByRole('alert')).toContainText('short.csv has no column "colour". Did you mean "color"?');
  await expect(page.getByRole('row', { name: 'colour' })).toContainText('Not found');
  await expect(button('Score and save…')).toBeDisabled();

  const path = file('new.csv', 'id, COLOUR,size,sold\n007,red,9,yes\n=1+1,green,2,no\n9,blue,7,yes\n10,red,1,no\n');
  await app.drop(path);
  await expect(page.getByText('Found 2 of the model’s 2 columns.')).toBeVisible();
  await page.getByLabel('Reasons').selectOption('Top 1');
  const [scored, model, again] = ['scored.csv', 'sold.model', 'again.csv'].map((name) => join(folder, name));
  await app.save(scored, () => button('Score and save…').click());
  await expect(page.getByText(/scored 4 rows.*1 cell holds a category that it has not seen/)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Scored rows' }).getByRole('row').nth(1)).toContainText(
    /yes.*size.*007/s,
  );
  await expect(page.getByRole('table', { name: 'Errors' }).getByRole('row').nth(1)).toContainText('25.0%');
  await expectAccessible(page, 'a scored file');

  await app.save(model, () => button('Save model…').click());
  execFileSync(process.execPath, [CLI, 'predict', model, path, '--reasons', '1', '--threads', '1', '--out', again], {
    stdio: 'pipe',
  });
  expect(readFileSync(scored, 'utf8')).toBe(readFileSync(again, 'utf8'));

  await app.choose(path, () => button('Open model…').click());
  await expect(page.getByText('is not a Coppice model')).toBeVisible();
  await app.choose(model, () => button('Open model…').click());
  await expect(button('Score and save…')).toBeEnabled();
});
