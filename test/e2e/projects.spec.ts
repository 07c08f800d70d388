import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectAccessible } from './axe';
import { expect, test } from './fixture';

const ROWS = Array.from({ length: 60 }, (_, row) => `${row},${(row * 7) % 11},${row < 28 ? 'no' : 'yes'}`);

const entry = ({ page }, name) =>
  page.getByRole('region', { name: 'Models' }).getByRole('button', { name: new RegExp(`^${name}`) });
const saved = ({ page }, label) => expect(page.getByRole('banner').getByText(label, { exact: true })).toBeVisible();
const press = ({ page }, key) => page.keyboard.press(`ControlOrMeta+${key}`);

async function remove(app, name) {
  await entry(app, name).click();
  await app.button('Delete model').click();
  await expect(entry(app, name)).toBeHidden();
}

async function fromMenu({ page }, name) {
  await page.getByRole('button', { name: /^Project / }).click();
  await page.getByRole('menuitem', { name, exact: true }).click();
}

/** The text of the states in the app's working copies. */
function kept({ home }) {
  const copies = join(home, 'user/working-copies');
  return readdirSync(copies, { recursive: true })
    .filter((name) => /state-\d+\.json$/.test(name))
    .map((name) => readFileSync(join(copies, name), 'utf8'))
    .join();
}

test('a project is saved, recovered after a crash, changed and undone, and opened again', async ({
  launch,
  file,
  folder,
}) => {
  const path = join(folder, 'Loans.coppice');
  let app = await launch(1);
  await app.drop(file('loans.csv', ['x,z,y', ...ROWS].join('\n')));
  await app.pickTarget('y');
  const target = app.page.getByRole('combobox', { name: 'Target' });
  await expect(target).toHaveValue('y');
  await press(app, 'z');
  await expect(target).toHaveValue('');
  await press(app, 'y');
  await expect(target).toHaveValue('y');
  await app.show('Models');
  for (const name of ['Boosting', 'Random forest']) await remove(app, name);
  await app.button('Run').click();
  await app.finished(2);
  await saved(app, 'Not saved');
  await app.saveProject(path, () => press(app, 's'));
  await saved(app, 'Saved');

  // While a field has the focus, the keys undo its typing and leave the project alone.
  await app.show('Models');
  await entry(app, 'Tree').click();
  const name = app.page.getByLabel('Name', { exact: true });
  await name.pressSequentially('x');
  await press(app, 'z');
  await expect(name).toHaveValue('Tree');
  await name.fill('Stump');
  await name.press('Enter');
  await expect(app.page).toHaveTitle('Loans (edited) – Coppice');
  await expect(entry(app, 'Random forest')).toBeHidden();
  await expect(() => expect(kept(app)).toContain('Stump')).toPass();
  await app.crash();

  app = await launch(1, app.home);
  await expect(app.page.getByRole('region', { name: 'Unsaved work' })).toContainText(`Changes to ${path}`);
  await expectAccessible(app.page, 'Start');
  await app.drop(file('damaged.coppice', readFileSync(path).subarray(0, 200)));
  await expect(app.page.getByRole('alert')).toContainText('damaged.coppice');
  await app.page.getByRole('region', { name: 'Recent projects' }).getByRole('button').click();
  await app.finished(2);
  await expect(app.comparison).not.toContainText('Stump');
  await app.button('Recover them').click();
  await expect(app.comparison).toContainText('Stump');
  await saved(app, 'Edited');
  await press(app, 's');
  await saved(app, 'Saved');

  await app.show('Models');
  await remove(app, 'Stump');
  await saved(app, 'Edited');
  await fromMenu(app, 'Undo delete Stump');
  await saved(app, 'Saved');
  await press(app, 'Shift+z');
  await expect(entry(app, 'Stump')).toBeHidden();
  await press(app, 'z');
  await app.show('Compare');
  await app.finished(2);

  if (!app.server) return;
  const copy = join(folder, 'Copy.coppice');
  await app.save(copy, () => fromMenu(app, 'Download a copy'));
  await expect(app.page.getByText('later changes are not saved to it')).toBeVisible();
  await expect(app.button('Project Loans')).toHaveAttribute('title', path);
  await app.drop(copy);
  await expect(app.page).toHaveTitle('Copy – Coppice');
  await expect(app.comparison).toContainText('Stump');
  await press(app, 's');
  await expect(app.page.getByRole('dialog', { name: 'Save the project' })).toBeVisible();
});
