import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './fixture';

const TABLE = Array.from({ length: 60 }, (_, row) => `${row},${row % 7},${10 * row + ((row * 13) % 17)}`);

/** A grid marks its active cell, and a cell of a table draws its ring on a layer over it. */
function focusIsShown() {
  const focused = document.activeElement;
  const ringed = (layer) => getComputedStyle(focused, layer).outlineStyle !== 'none';
  return focused !== document.body && (ringed(null) || ringed('::after') || focused.matches('[role=grid]'));
}

test('the keyboard alone goes from a file to predictions, and the focus is always shown', async ({
  app,
  file,
  folder,
}) => {
  const { page, button } = app;
  const press = (key) => page.keyboard.press(key);
  const radio = (name) => page.getByRole('radio', { name, exact: true });
  const expectFocusShown = () => expect.poll(() => page.evaluate(focusIsShown), { intervals: [20] }).toBe(true);
  async function tabTo(control, key = 'Tab') {
    await expect(control).toBeEnabled();
    for (let presses = 0; !(await control.evaluate((own) => own === document.activeElement)); presses++) {
      expect(presses, `Tab reaches ${control}`).toBeLessThan(40);
      await press(key);
      await expectFocusShown();
    }
  }
  async function use(control, key) {
    await tabTo(control, key);
    await press('Enter');
  }
  async function show(place) {
    await press(`ControlOrMeta+${place}`);
    await expect(page.getByRole('main')).toBeFocused();
  }

  // Playwright starts to catch file dialogs a moment after it is first asked to, and a key is quicker than that.
  page.on('filechooser', () => {});
  const path = file('houses.csv', ['size,age,price', ...TABLE].join('\n'));
  await tabTo(button('Open a file…'));
  await app.choose(path, () => press('Enter'));
  await expect(page.getByRole('grid')).toBeVisible();
  await show(2);
  await tabTo(page.getByRole('combobox', { name: 'Target' }), 'Shift+Tab');
  await page.keyboard.type('price');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(1);
  await press('Enter');

  await show(3);
  await use(button('Add a model'));
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await expectFocusShown();
  await press('Escape');
  await expect(button('Add a model')).toBeFocused();

  await show(4);
  await use(button('Grow the tree'));
  await expect(page.getByRole('tree')).toBeVisible({ timeout: 90_000 });
  await expectFocusShown();

  await show(5);
  await use(button('Columns'));
  await expect(page.getByRole('group', { name: 'Columns to show' }).locator(':focus')).toHaveCount(1);

  await show(6);
  await use(button('Report'));
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Close' })).toBeFocused();
  await press('Escape');
  await expect(button('Report')).toBeFocused();

  await show(8);
  await tabTo(button('Choose a file…'));
  await app.choose(path, () => press('Enter'));
  await expect(button('Score and save…')).toBeEnabled();
  await tabTo(radio('90%'));
  await press('ArrowLeft');
  await tabTo(button('Score and save…'));
  const scored = join(folder, 'scored.csv');
  await app.save(scored, () => press('Enter'));
  await expect(page.getByText('The 80% prediction intervals hold')).toBeVisible();
  await expect(button('Score and save…')).toBeFocused();
  expect(readFileSync(scored, 'utf8')).toMatch(/^size,age,price,prediction,lower,upper\n/);
});
