import { expectAccessible } from './axe';
import { compare, test } from './fixture';

const SCREENS = ['Start', 'Data', 'Models', 'Tree', 'Compare'];
const DATA_VIEWS = ['Columns', 'Notices', 'Design', 'Import'];

for (const [name, target] of [
  ['credit.csv', 'Status'],
  ['glass.csv', 'RI'],
]) {
  test(`every screen passes axe in both themes: ${name}`, async ({ app, file }) => {
    const { page } = app;
    async function check(place) {
      await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' });
      await expectAccessible(page, place);
      // A theme changes nothing but colours.
      await page.emulateMedia({ colorScheme: 'dark' });
      await expectAccessible(page, `${place}, dark`, ['color-contrast', 'link-in-text-block']);
    }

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
