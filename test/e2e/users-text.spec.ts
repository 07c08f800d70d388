import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Papa from 'papaparse';
import { expect, growTree, test } from './fixture';
import { CLI } from './hosts';

const [MARKUP, FORMULA, SQL, KEY] = ['</script><img src=x>', '=1+1', "'); drop table t; --", '__proto__'];
const TEXTS = [MARKUP, FORMULA, SQL, KEY];
const FILE = '-50% & #1 é.csv';
const TARGET = '$(touch run) <img src=y>';

/** Each text names a column, and is a level of two of them and a class of the target. */
const TABLE = Papa.unparse([
  [...TEXTS, TARGET],
  ...Array.from({ length: 80 }, (_, row) => {
    const noise = Math.floor(1e4 * Math.abs(Math.sin(row)));
    return [TEXTS[noise % 4], noise % 97, noise % 13, TEXTS[row % 4], TEXTS[row % 9 ? row % 4 : noise % 4]];
  }),
]);

/** Keeps what is drawn on canvases and copied, where the test can read it. */
function record() {
  Object.assign(window, { drawn: new Set(), copied: [] });
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.drawn.add(text);
    fillText.call(this, text, ...place);
  };
  navigator.clipboard.writeText = async (text) => void window.copied.push(text);
}

/** The views that show all four. */
const VIEWS = {
  Data: ['Rows', 'Columns', 'Design', 'Import'],
  Tree: ['Diagram', 'Rules'],
  Explain: ['Importance', 'Reasons', 'What if'],
  Deliver: ['Export'],
  Compare: ['Subgroups', 'Decisions', 'Overview'],
};

async function expectIntact(page, place) {
  const shown = () => page.evaluate(() => [document.body.innerText, ...(window.drawn ?? [])].join('\n'));
  const lacking = async () => {
    const text = await shown();
    return TEXTS.filter((wanted) => !text.includes(wanted));
  };
  await expect.poll(lacking, { message: place, intervals: [50] }).toEqual([]);
  expect(await shown(), place).not.toMatch(/\[object|native code|&lt;/);
  await expect(page.locator('img[src=x], img[src=y]'), place).toHaveCount(0);
}

const cellsOf = (text) => Papa.parse(text, { delimiter: '\t' }).data;

test("users' text is harmless and intact in the views, and in what is copied or saved", async ({
  app,
  file,
  folder,
  context,
}) => {
  const { page, button } = app;
  const copied = () => page.evaluate(() => window.copied.splice(0));
  await page.evaluate(record);
  await growTree(app, file(FILE, TABLE), TARGET);
  await expect(page).toHaveTitle(/^-50% & #1 é/);

  for (const [screen, views] of Object.entries(VIEWS)) {
    await app.show(screen);
    for (const view of views) {
      await page.evaluate(() => window.drawn.clear());
      await page.getByRole('radiogroup', { name: 'View', exact: true }).getByText(view).click();
      await expectIntact(page, view);
      const tables = page.getByRole('button', { name: /^Copy (?!as command)/ });
      await tables.evaluateAll((buttons) => buttons.forEach((one) => one.click()));
    }
  }
  const cells = (await copied()).flatMap(cellsOf).flat();
  expect(cells).toEqual(expect.arrayContaining([MARKUP, `'${FORMULA}`, SQL, KEY]));
  expect(cells.filter((cell) => /^[=+\-@]/.test(cell) && Number.isNaN(Number(cell)))).toEqual([]);

  await button('Copy as command').click();
  await page.getByRole('radio', { name: 'macOS and Linux' }).check();
  await button('Copy').click();
  const [command] = await copied();
  if (process.platform !== 'win32') {
    const script = `coppice() { "$NODE" "$CLI" "$@" --json --threads 1 --no-cache; }\n${command}`;
    const env = { ...process.env, NODE: process.execPath, CLI };
    const { stdout, stderr, status } = spawnSync('sh', ['-c', script], { cwd: folder, env, encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    expect(existsSync(join(folder, 'run'))).toBe(false);
    await page.getByRole('button', { name: 'Copy comparison' }).click();
    const [header, ...lines] = cellsOf((await copied())[0]);
    const column = header.indexOf('Cross-validation: Log loss');
    const figures = JSON.parse(stdout).models.map(({ name, cv }) => [name, cv.logLoss]);
    expect(lines.map((line) => [line[0], Number(line[column])]).sort()).toEqual(figures.sort());
  }

  const [report, project] = ['report.html', 'work.coppice'].map((name) => join(folder, name));
  await app.save(report, () => button('Save report').click());
  const reader = await context.newPage();
  await reader.goto(pathToFileURL(report).href);
  await expectIntact(reader, 'The report');
  await reader.close();

  await app.save(project, async () => {
    await page.keyboard.press('ControlOrMeta+s');
    if (app.server) await button('Download a copy').click();
  });
  await app.drop(file('other.csv', 'a,b\n1,2\n3,4'));
  await expect(page).toHaveTitle(/^other/);
  await app.drop(project);
  await expect(page).toHaveTitle(/^work/);
  await app.show('Tree');
  await expectIntact(page, 'The project');
});
