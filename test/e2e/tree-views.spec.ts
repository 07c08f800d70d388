import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectAccessible } from './axe';
import { expect, growTree, test } from './fixture';

const showView = (page, name) => page.getByRole('radiogroup', { name: 'View' }).getByText(name).click();
const leavesOf = async (page) => Number((await page.getByText(/^Predicting/).textContent()).match(/(\d+) lea/)[1]);
const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

async function exported(app, folder, choice) {
  // Electron would add an extension to a name that has none.
  const path = join(folder, `${choice}.saved`);
  await app.button('Export').click();
  const item = app.page.getByRole('menuitem').filter({ has: app.page.getByText(choice, { exact: true }) });
  await app.save(path, () => item.click());
  return readFileSync(path);
}

test('a large tree is steered by its map, searched as rules, exported whole, and its check cancelled', async ({
  app,
  file,
  folder,
}) => {
  const { page } = app;
  await growTree(app, file('letter.csv'), 'lettr');
  const leaves = await leavesOf(page);
  const map = page.getByRole('img', { name: 'Overview map' });
  const frame = map.locator('.frame');
  const nodes = page.getByRole('treeitem');

  await app.button('Unfold all').click();
  await expect(page.getByRole('tree')).toContainText('All rows');
  await expect(map).toBeHidden();
  await page.getByRole('tree').click();
  const [x, y] = middleOf(await map.boundingBox());
  await page.mouse.click(x - 40, y);
  expect(middleOf(await frame.boundingBox())).toEqual([expect.closeTo(x - 40, -0.5), expect.closeTo(y, -0.5)]);
  const before = await nodes.allTextContents();
  await page.mouse.down();
  await page.mouse.move(x + 30, y - 10, { steps: 4 });
  await page.mouse.up();
  expect(middleOf(await frame.boundingBox())).toEqual([expect.closeTo(x + 30, -0.5), expect.closeTo(y - 10, -0.5)]);
  expect(await nodes.allTextContents()).not.toEqual(before);
  await expectAccessible(page, 'Diagram with its map');
  await app.button('Fold to the top levels').click();

  await showView(page, 'Rules');
  const rules = page.getByRole('grid', { name: 'Rules' });
  await expect(rules).toHaveAttribute('aria-rowcount', String(leaves + 2));
  expect(await rules.getByRole('row').count()).toBeLessThan(40);
  await page.getByLabel('Confidence and lift for').selectOption('Q');
  await rules.getByRole('button', { name: 'Lift' }).first().click();
  await page.getByLabel('Find a rule').fill('y.ege');
  await app.button('Copy rules').click();
  await expect.poll(app.clipboard).toContain('Learning lift for Q');
  const [, ...lines] = (await app.clipboard()).split(/\r?\n/).map((line) => line.split('\t'));
  await expect(page.getByText(`${lines.length} of ${leaves} rules`)).toBeVisible();
  expect(lines.every(([rule]) => rule.includes('y.ege'))).toBe(true);
  const lifts = lines.map((line) => Number(line[5]));
  expect(lifts).toEqual(lifts.toSorted((a, b) => b - a));
  expect(lines[0][1]).toBe('Q');
  expect(Number(lines[0][6])).toBeGreaterThan(0);
  await expectAccessible(page, 'Rules');

  await rules.press('End');
  const [rule, prediction, rows] = lines.at(-1);
  await expect(rules.getByRole('row', { selected: true })).toContainText(rule);
  await rules.press('Enter');
  const leaf = page.getByRole('treeitem', { selected: true });
  await expect(leaf).toBeInViewport();
  await expect(leaf).toContainText(new RegExp(`: ${prediction} \\(\\d+%\\), ${rows} rows`));
  await expect(leaf).not.toHaveAttribute('aria-expanded');
  await expect(page.getByRole('tree')).toBeFocused();

  expect(String(await exported(app, folder, 'Text')).match(/ \*$/gm)).toHaveLength(leaves);
  expect(String(await exported(app, folder, 'SVG')).match(/<title>/g)).toHaveLength(2 * leaves);
  expect(String(await exported(app, folder, 'SVG as folded'))).toMatch(/\d+ of [\d,]+ nodes are drawn/);
  await app.button('Export').click();
  await expect(page.getByRole('menuitem', { name: /^PNG Too large/ })).toBeVisible();
  await page.keyboard.press('Escape');

  await showView(page, 'Stability');
  await app.jobs.getByRole('button', { name: /Cancel/ }).click();
  await expect(app.button('Check stability')).toBeVisible();
  await expect(app.jobs).toBeHidden();
});

test('the diagram grows with the tree, marks a forced split, and shows how stable it is', async ({ app, file }) => {
  const { page } = app;
  await growTree(app, file('credit.csv'), 'Status');
  const size = page.getByRole('slider', { name: 'Tree size' });
  await expect(size).toHaveAttribute('aria-disabled', 'false');
  await size.press('End');
  await expect.poll(() => leavesOf(page)).toBeGreaterThan(100);
  await app.button('Export').click();
  await expect(page.getByRole('menuitem'), 'nothing is folded').toHaveCount(3);
  await page.keyboard.press('Escape');
  await page.getByRole('region', { name: 'Details' }).getByRole('button', { name: /Job/ }).last().click();
  await expect(page.getByRole('tree').getByText('forced', { exact: true })).toHaveCount(2);

  await showView(page, 'Stability');
  const agreement = page.getByText(/predict the same class for \d\d\.\d% of the learning rows/);
  await expect(agreement).toBeVisible();
  await expect(page.getByRole('tree')).toHaveCount(2);
  await expect(page.getByText(/comes first in \d+ of 100 random halves/)).toBeVisible();
  await expect(page.getByRole('img', { name: /Seniority: \d+ of 100, cut from/ })).toBeVisible();
  const first = await agreement.textContent();
  await app.button('Another pair').click();
  await expect(agreement).not.toHaveText(first);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page, 'Stability');
});

test('exports show the tree as it is drawn, and keep names as text', async ({ app, file, folder }) => {
  const { page } = app;
  const rows = Array.from({ length: 100 }, (_, row) => `${row % 10},${row % 10 < 4 ? '</text>&' : 'b\u0007]]>'}`);
  await growTree(app, file('odd.csv', `<script>,y\n${rows.join('\n')}`), 'y');
  expect(String(await exported(app, folder, 'Text'))).toContain('|  <script> is under 4: </text>& (100%), 32 rows *\n');

  const svg = String(await exported(app, folder, 'SVG'));
  const png = await exported(app, folder, 'PNG');
  expect(svg).not.toMatch(/<script|<style|var\(|href/);
  expect(svg).toContain('>&lt;/text&gt;&amp;</text>');
  const [fromSvg, fromPng] = await page.evaluate(
    (addresses) =>
      Promise.all(
        addresses.map(async (src) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
          context.drawImage(image, 0, 0);
          const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
          // The first two class colours, as little-endian RGBA.
          const shares = [0xffb27200, 0xff009fe6].map((colour) => pixels.filter((pixel) => pixel === colour).length);
          return { width: image.width, shares: shares.map((count) => count / pixels.length) };
        }),
      ),
    [`data:image/svg+xml,${encodeURIComponent(svg)}`, `data:image/png;base64,${png.toString('base64')}`],
  );
  expect(fromPng.width).toBe(2 * fromSvg.width);
  for (const place of [0, 1]) expect(fromPng.shares[place] / fromSvg.shares[place]).toBeCloseTo(1, 0);
});
