import { expect, test } from './fixture';

test('the manual opens at the present screen, follows links, and searches', async ({ app }) => {
  const { page } = app;
  const help = page.getByRole('dialog', { name: 'Help' });
  const heading = (name) => help.getByRole('heading', { name, exact: true });
  const address = page.url();

  await app.button('Help').click();
  await expect(heading('A first analysis')).toBeInViewport();
  await help.getByRole('link', { name: 'About Coppice' }).click();
  await expect(help.getByText(/^Version \d+\.\d+\.\d+/)).toBeVisible();
  await help.getByRole('link', { name: 'credited' }).click();
  await expect(heading('Samples')).toBeFocused();
  await expect(heading('Samples')).toBeInViewport();

  await page.keyboard.press('Escape');
  await expect(help).toBeHidden();
  await page.keyboard.press('F1');
  await expect(heading('Samples')).toBeInViewport();

  await expect(help.getByRole('searchbox')).toBeFocused();
  await page.keyboard.type('monotone constr');
  await page.keyboard.press('Enter');
  await expect(heading('Monotone constraints')).toBeInViewport();
  await app.button('Back').click();
  await expect(help.getByRole('list', { name: 'Found' })).toContainText('Boosting and AdaBoost');

  await app.button('Close Help').click();
  await app.show('Deliver');
  await page.keyboard.press('F1');
  await expect(heading('Scoring a file')).toBeInViewport();
  await help.getByRole('navigation').getByRole('link', { name: 'Keyboard shortcuts' }).click();
  await expect(help.getByRole('cell', { name: 'F1' })).toBeVisible();
  expect(page.url()).toBe(address);
});
