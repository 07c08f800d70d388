import { expectAccessible } from './axe';
import { compare, test } from './fixture';

const SCREENS = ['Start', 'Data', 'Models', 'Tree', 'Compare'];
const DATA_VIEWS = ['Columns', 'Notices', 'Design', 'Import'];

for (const [colorScheme, name, target] of [
  ['light', 'credit.csv', 'Status'],
  ['dark', 'credit.csv', 'Status'],
  ['light', 'glass.csv', 'RI'],
  ['dark', 'glass.csv', 'RI'],
]) {
  test(`every screen passes axe: ${colorScheme}, ${name}`, async ({ app, file }) => {
    const { page } = app;
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const check = (place) => expectAccessible(page, place);

    await check('Before a table is open');
    await compare(app, file(name), target);
    for (const screen of SCREENS) {
      await app.show(screen);
      await check(screen);
    }
    await app.show('Data');
    for (const view of DATA_VIEWS) {
      await page.getByRole('radiogroup', { name: 'View' }).getByText(view).click();
      await check(view);
    }
  });
}
