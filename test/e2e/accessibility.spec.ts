import { expectAccessible } from './axe';
import { compare, expect, test } from './fixture';

const row = (i) =>
  `${i % 17 ? i % 10 : 'NA'},${i % 3 ? 'red' : 'blue'},${i % 10 > 4 && i % 7 ? 'yes' : 'no'},${(i % 10) * 7 + i / 9}`;
const SALES = ['size,colour,sold,price', ...Array.from({ length: 60 }, (_, i) => row(i))].join('\n');

/** Each view, with the role of a part that it has once it is ready. The other views are scanned by their own specs. */
const VIEWS = {
  Data: {
    Rows: 'gridcell',
    Columns: 'table',
    Health: 'heading',
    Notices: 'listitem',
    Design: 'term',
    Import: 'table',
  },
  Models: { '': 'figure' },
  Tree: { Diagram: 'treeitem' },
  Compare: { Overview: 'figure', Subgroups: 'table' },
  Explain: { Effects: 'figure', Reasons: 'figure', 'What if': 'slider', Fitted: 'figure' },
  Lab: { Experiments: 'figure' },
  Deliver: { Score: 'button', Report: 'figure', Export: 'textbox' },
};

test('every screen passes axe in both themes', async ({ app, file }) => {
  const { page } = app;
  async function check(place, within) {
    await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' });
    await expectAccessible(page, place, { within });
    // A theme changes nothing but colours.
    await page.emulateMedia({ colorScheme: 'dark' });
    await expectAccessible(page, `${place}, dark`, { within, rules: ['color-contrast', 'link-in-text-block'] });
  }

  await check('Start');
  await compare(app, file('sales.csv', SALES), 'sold');
  await app.show('Data');
  await page.getByRole('radio', { name: 'Steps' }).check();
  await check('Steps, with the frame');

  for (const [screen, views] of Object.entries(VIEWS)) {
    await app.show(screen);
    for (const [view, last] of Object.entries(views)) {
      if (view) await page.getByRole('radiogroup', { name: 'View' }).getByRole('radio', { name: view }).check();
      await expect(page.getByRole('main').getByRole(last).first()).toBeVisible();
      await check(`${screen} ${view}`, 'main');
    }
  }

  await app.pickTarget('price');
  await app.show('Tree');
  await app.button('Run again').click();
  await expect(page.getByText('Predicting price with')).toBeVisible();
  await check('Tree, for a number', 'main');
  await app.show('Compare');
  await page.getByRole('radio', { name: 'Overview' }).check();
  await check('Compare, for a number', 'main');
});
