import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { expectAccessible } from './axe';
import { compare, expect, test } from './fixture';

/** 240 rows whose class mostly follows `size`, beside a column that names each row. */
function tableOf(classes) {
  const lines = Array.from({ length: 240 }, (_, row) => {
    const code = row % classes.length;
    return `Private person ${row},${10 * code + ((row * 7) % 13)},${row % 5},${classes[code]}`;
  });
  return ['who,size,noise,kind', ...lines].join('\n');
}

async function copied(app, button) {
  await app.page.evaluate(() => navigator.clipboard.writeText(''));
  await button.click();
  await expect.poll(app.clipboard).toContain('\t');
  return (await app.clipboard()).split(/\r?\n/).map((line) => line.split('\t'));
}

const pixels = (chart) => chart.locator('canvas').evaluate((canvas) => canvas.toDataURL());
const sum = (cells) => cells.reduce((total, cell) => total + Number(cell), 0);

test('the comparison fits a small window, answers the keyboard, and gives up its figures', async ({
  app,
  file,
  folder,
}) => {
  const { page, comparison } = app;
  await page.setViewportSize({ width: 1100, height: 700 });
  await app.show('Compare');
  await expect(page.getByRole('main')).toContainText('No table is open');
  await expect(app.button('Save report')).toBeDisabled();
  await compare(app, file('kinds.csv', tableOf(['=1+1', 'plain'])), 'kind');

  await expect(page.getByRole('main')).toContainText('cross-validation on 192 learning rows');
  await expect(comparison).toBeInViewport({ ratio: 1 });
  expect(await comparison.evaluate((table) => table.scrollWidth - table.clientWidth)).toBe(0);
  await expect(comparison.getByRole('row', { name: 'Best' }).getByRole('radio')).toBeChecked();

  await test.step('the confusion matrix follows the selected model and rows', async () => {
    await comparison.getByRole('radio').nth(2).press('ArrowDown');
    await page.getByRole('combobox', { name: 'Rows' }).selectOption('test');
    const [header, ...rows] = await copied(app, app.button('Copy figures: Baseline: confusion matrix'));
    expect(header.slice(1)).toEqual(["'=1+1", 'plain']);
    expect(rows.map((row) => sum(row.slice(1)))).toEqual([24, 24]);
  });

  await test.step('the chart follows the metric and the theme, and saves as an image', async () => {
    const chart = page.getByRole('img', { name: 'in cross-validation' });
    const error = await pixels(chart);
    await page.getByRole('combobox', { name: 'Figure by model' }).selectOption('logLoss');
    await expect(chart).toHaveAccessibleName(/^Log loss.*Baseline 0\.693/);
    const light = await pixels(chart);
    expect(light).not.toBe(error);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(() => pixels(chart)).not.toBe(light);

    const path = join(folder, 'chart.png');
    await app.save(path, () => app.button('Save as image: Log loss by model').click());
    const image = readFileSync(path);
    expect([image.toString('latin1', 1, 4), image.readUInt32BE(16)]).toEqual(['PNG', 1520]);
  });

  await test.step('columns are chosen and sorted from the keyboard, and copied as they are shown', async () => {
    await app.button('Columns').press('Enter');
    await comparison.getByRole('checkbox', { name: 'Recall' }).press('Space');
    await comparison.getByRole('checkbox', { name: 'AUC' }).press('Space');
    await comparison.getByRole('combobox', { name: 'Positive class' }).selectOption('plain');
    await expect(comparison).toContainText('are of “plain”');
    const size = comparison.getByRole('columnheader', { name: 'Size' });
    await size.getByRole('button').press('Enter');
    await expect(comparison.getByRole('rowheader').first()).toContainText('Baseline');
    await size.getByRole('button').press('Enter');
    await expect(size).toHaveAttribute('aria-sort', 'descending');
    const [header, ...rows] = await copied(app, app.button('Copy comparison'));
    expect(header).not.toContain('Test: AUC');
    const baseline = new Map(header.map((heading, place) => [heading, rows.findLast(([name]) => name)[place]]));
    expect([baseline.get('Model'), baseline.get('Test: Recall of plain')]).toEqual(['Baseline', '0']);
    expect(Number(baseline.get('Behind the best in error, p'))).toBeLessThan(0.05);
    await page.getByRole('combobox', { name: 'Figure by split' }).selectOption('auc');
    await expect(page.getByRole('img', { name: /^AUC across the splits.*Baseline 0\.500 to 0\.500/ })).toBeVisible();
    await expectAccessible(page, 'the columns to choose');
  });

  await test.step('another target puts every result out of date', async () => {
    await app.pickTarget('size');
    await expect(comparison.getByText('Out of date')).toHaveCount(4);
    await expect(page.getByRole('main')).not.toContainText('is best');
    await expect(page.getByRole('main').locator('canvas')).toHaveCount(0);
    await expect(app.button('Save report')).toBeDisabled();
    await app.button('Run again').click();
    await app.finished();
    await expect(page.getByRole('img', { name: 'predicted against actual size' })).toBeVisible();
  });
});

test('the report keeps odd names intact, names no person, and reads with or without scripts', async ({
  app,
  file,
  folder,
  browser,
  watch,
}) => {
  const markup = '</script><!--<script>';
  const classes = [markup, ...'ABCDEFGHIJK'];
  await compare(app, file('kinds.csv', tableOf(classes)), 'kind');
  await expect(app.page.getByRole('table', { name: 'Commonest mistakes' })).toBeVisible();
  const path = join(folder, 'report.html');
  await app.save(path, () => app.button('Save report').click());
  expect(readFileSync(path, 'utf8')).not.toContain('Private person');
  expect(readFileSync(path, 'utf8')).not.toContain(folder);

  for (const [javaScriptEnabled, colorScheme] of [
    [false, 'light'],
    [true, 'light'],
    [true, 'dark'],
  ]) {
    const context = await browser.newContext({ javaScriptEnabled, colorScheme, offline: true });
    const report = await context.newPage();
    await watch(report, pathToFileURL(path).href);
    await report.goto(pathToFileURL(path).href);
    await expect(report.getByRole('region', { name: 'Comparison' }).getByRole('rowheader')).toHaveCount(4);
    await expect(report.getByRole('list', { name: 'Tree for kind' })).toContainText(markup);
    if (javaScriptEnabled) {
      await report.getByRole('combobox', { name: 'Figure by model' }).selectOption('auc');
      for (const name of ['AUC by model', 'Tree']) {
        const button = report.getByRole('button', { name: `Save as image: ${name}`, exact: true });
        const [download] = await Promise.all([report.waitForEvent('download'), button.click()]);
        expect(download.suggestedFilename()).toBe(`${name}.png`);
      }
      expect((await new AxeBuilder({ page: report }).analyze()).violations).toEqual([]);
    } else {
      await expect(report.getByRole('button')).toHaveCount(0);
      await expect(report.getByText('Error in cross-validation:')).toBeVisible();
    }
    await context.close();
  }
});
