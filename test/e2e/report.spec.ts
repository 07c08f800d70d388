import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { compare, expect, test } from './fixture';

const ROWS = Array.from({ length: 60 }, (_, row) => `${row % 30},${(row * 7) % 11},${row % 30 < 12 ? 'low' : 'high'}`);
const NOTE = '</script><b>=1+1</b>';

test('the report follows its choices in the preview, the page, the workbook and on paper', async ({
  app,
  file,
  folder,
}, { project }) => {
  const { page } = app;
  await compare(app, file('sizes.csv', ['size,noise,kind', ...ROWS].join('\n')), 'kind');
  await app.show('Deliver');
  await page.getByRole('radio', { name: 'Report' }).check();
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview.getByRole('heading', { name: 'Predicting kind' })).toBeVisible();

  await page.getByRole('checkbox', { name: 'Curves' }).uncheck();
  await page.getByRole('checkbox', { name: 'Each model' }).uncheck();
  await page.getByRole('textbox', { name: 'Title', exact: true }).pressSequentially('For Ann');
  await app.button('Add a note: Caveats').click();
  await page.getByRole('textbox', { name: 'Note: Caveats' }).fill(NOTE);
  await expect(preview.getByRole('heading', { name: 'For Ann' })).toBeVisible();
  await expect(preview.locator('#caveats')).toContainText(NOTE);
  await expect(preview.locator('#curves')).toHaveCount(0);

  const [html, xlsx, pdf] = ['html', 'xlsx', 'pdf'].map((extension) => join(folder, `report.${extension}`));
  await app.save(html, () => app.button('Save as HTML').click());
  expect(readFileSync(html, 'utf8')).toContain('<title>For Ann</title>');
  expect(readFileSync(html, 'utf8').includes('<section id="curves"')).toBe(false);
  await app.save(xlsx, () => app.button('Save the tables for Excel').click());
  expect(strFromU8(unzipSync(readFileSync(xlsx))['xl/worksheets/sheet1.xml'])).toContain('Note: Caveats');

  if (project.name === 'electron') return app.save(pdf, () => app.button('Save as PDF').click());
  await page.addInitScript(() => {
    window.print = () => void (document.body.dataset.printed = String(document.querySelector('canvas').width));
  });
  await app.button('Save as PDF').click();
  const paper = page.frameLocator('iframe').locator('body');
  await expect(paper).toHaveAttribute('data-printed', /^\d{4}$/);
  await expect(paper.locator('#caveats')).toContainText(NOTE);
});
