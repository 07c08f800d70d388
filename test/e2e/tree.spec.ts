import { expect, growTree, test } from './fixture';

const partsOf = (page) => ({
  tree: page.getByRole('tree'),
  nodes: page.getByRole('treeitem'),
  selected: page.getByRole('treeitem', { selected: true }),
  details: page.getByRole('region', { name: 'Details' }),
});

test('a tree opens fitted to the window, and is explored by keyboard and pointer', async ({ app, file }) => {
  const { page } = app;
  const { tree, nodes, selected, details } = partsOf(page);
  await growTree(app, file('credit.csv'), 'Status');
  for (const node of await nodes.all()) await expect(node).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText(/bad\s*good/);
  await expect(details).toContainText('Competing splits');

  await tree.press('ArrowDown');
  await tree.press('ArrowRight');
  await expect(selected).toHaveAttribute('aria-level', '2');
  const [, rule, rows] = (await selected.locator('title').textContent()).match(/(.+?): .+, ([\d,]+) rows/);
  await expect(details.getByRole('list', { name: 'Rule' })).toContainText(rule);
  await expect(details).toContainText(rows);

  await tree.press('Home');
  await tree.press('Enter');
  await expect(nodes).toHaveCount(1);
  await selected.getByText(/\+ \d+ leaves/).click();
  await expect(selected).toHaveAttribute('aria-expanded', 'true');
  await nodes.nth(1).click();
  await expect(nodes.nth(1)).toHaveAttribute('aria-selected', 'true');
});

test('an unfolded tree of hundreds of leaves draws only what is in view, and pans and zooms', async ({ app, file }) => {
  const { page } = app;
  const { tree, nodes, selected } = partsOf(page);
  await growTree(app, file('letter.csv'), 'lettr');
  await expect(page.getByText(/Predicting lettr with \d{3} leaves/)).toBeVisible();
  await app.button('Unfold all').click();
  await tree.click();
  await expect(selected).toContainText('n=');
  await expect(selected).toBeInViewport();
  expect(await nodes.count()).toBeLessThan(100);

  const before = await selected.boundingBox();
  await selected.hover();
  await page.mouse.down();
  await page.mouse.move(before.x + before.width / 2 + 100, before.y + before.height / 2, { steps: 3 });
  await page.mouse.up();
  expect((await selected.boundingBox()).x - before.x).toBeCloseTo(100, -1);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await selected.boundingBox()).width).toBeGreaterThan(1.2 * before.width);

  await app.button('Fold to the top levels').click();
  await expect(nodes.first()).toContainText('All rows');
  await expect(nodes.first()).toBeInViewport();
});

test('a changed setting marks the tree as out of date, and a second tree can be chosen', async ({ app, file }) => {
  const { page } = app;
  const { nodes } = partsOf(page);
  await growTree(app, file('glass.csv'), 'RI');

  await app.show('Models');
  await page.getByRole('main').getByRole('button', { name: /^Tree/ }).click();
  await page.getByLabel('Greatest depth', { exact: true }).fill('1');
  await page.keyboard.press('Enter');
  await app.show('Tree');
  await expect(page.getByText('This tree is out of date')).toBeVisible();
  await app.button('Run again').click();
  await expect(nodes).toHaveCount(3);
  await expect(page.getByText('This tree is out of date')).toBeHidden();

  await app.show('Models');
  await app.button('Copy model').click();
  await app.show('Tree');
  await expect(app.button('Grow the tree')).toBeVisible();
  await page.getByLabel('Tree to show').selectOption({ index: 0 });
  await expect(nodes).toHaveCount(3);
});
