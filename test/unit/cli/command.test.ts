import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { commandText } from '$shared/shell';
import { inProject } from '../../../.ci/set-up.mjs';
import { App } from '../../../src-main/app/app';
import { Preferences } from '../../../src-main/app/preferences';
import { nodeChild } from '../../../src-main/app/runtime/node-child';
import { Random } from '../../../src-main/engine/random';
import { figuresRecord } from '../../../src-main/hosts/cli/output/figures';
import { loadModel } from '../../../src-main/io/model/file';
import { workbook } from '../io/formats/files';
import { newFolder } from '../io/support';

const [TARGET, KIND, SIZE, NOISE] = ['-V', `a=b, "c"`, "'); drop table t; --", '$(touch x),y'];
const [USUAL, RARE] = ['=1+1', 'no: "as" is'];
const NAMES = ['id', '__proto__', SIZE, KIND, 'grade', 'Zip', 'zip', NOISE, 'weight', TARGET];

const random = new Random(1, 'commands');
const pick = (values) => values[random.below(values.length)];
const ROWS = Array.from({ length: 150 }, (_, row) => {
  const [x, kind] = [random.next(), pick(['two\nlines', '-x', 'NA', 'a,b', '</script>'])];
  const y = x + 0.3 * (kind === 'NA') + 0.4 * random.next() > 0.9 ? RARE : USUAL;
  const rest = [pick(['low', 'mid', 'high']), pick([1, 2, 3]), pick([4, 5]), random.next(), pick([1, 2, 4])];
  return [`r${row}`, x.toFixed(3), pick([-999, 1, 2, 3, 4]), kind, ...rest, y].map(String);
});

const folder = newFolder();
function write(name, rows, separator = ',') {
  writeFileSync(join(folder, name), Papa.unparse(rows, { delimiter: separator, newline: '\n' }));
  return join(folder, name);
}

/** Runs a command as if it were pasted into a terminal. */
function paste(lines, ...more) {
  const define = `coppice() { "$NODE" "$CLI" "$@"; }`;
  const env = { ...process.env, NODE: process.execPath, CLI: inProject('dist/main/cli.mjs') };
  const text = commandText([...lines, ['--json', '--threads', '1', ...more]]);
  return spawnSync('sh', ['-c', `${define}\n${text}`], { cwd: folder, env, encoding: 'utf8' });
}

function expectSameFigures({ status, stdout, stderr }) {
  expect(status, stderr).toBe(0);
  const { models, study } = main.state();
  const shown = models.map(({ name, result }) => ({ name, ...figuresRecord(result, study) }));
  const answer = JSON.parse(stdout);
  expect(answer.models).toMatchObject(JSON.parse(JSON.stringify(shown)));
  return answer;
}

let app, main;
const until = (holds) => vi.waitFor(() => expect(holds(main.state())).toBeTruthy(), { timeout: 60_000 });
const finished = () =>
  until(({ models, jobs }) => models.every(({ result, stale }) => result && !stale) && !jobs.length);

beforeAll(async () => {
  app = new App(nodeChild(1, inProject('dist/main/worker.mjs')), new Preferences(folder));
  main = app.calls;
  await main.openFile(write("it's.csv", [NAMES, ...ROWS, ...ROWS.slice(0, 9)]));
  await until(({ data }) => data?.summary);
  main.setImportOptions({
    separator: ',',
    columns: [
      { name: KIND, type: 'categorical', keep: ['NA'] },
      { name: 'grade', type: 'ordinal' },
      { name: 'Zip', type: 'categorical' },
      { name: 'zip', type: 'numeric' },
    ],
    steps: [
      { kind: 'deduplicate', except: ['id'] },
      { kind: 'missing', column: SIZE, values: ['-999'] },
      { kind: 'order', column: 'grade', levels: ['low', 'mid', 'high'] },
      { kind: 'merge', column: KIND, groups: [{ into: '>=1', levels: ['two\nlines', 'a,b'] }] },
      { kind: 'formula', name: '-ratio', formula: `__proto__ /\n[${SIZE}]` },
      { kind: 'filter', formula: '-__proto__ < -0.05 or grade = "low"' },
    ],
  });
  await until(({ data }) => data.summary.steps);
  main.setDesign({
    target: TARGET,
    roles: [
      { name: NOISE, role: 'ignored' },
      { name: 'weight', role: 'weight' },
    ],
    test: { kind: 'share', share: 0.25 },
    scheme: { kind: 'repeated', repeats: 2 },
    folds: 2,
    seed: 7,
    costs: `${JSON.stringify(RARE)} as ${USUAL}:3`,
  });
  const [, tree, forest, boosting] = main.state().models.map(({ id }) => id);
  main.removeModel(boosting);
  main.changeModel(tree, { settings: { minLeaf: 3, prune: 'none' } });
  main.changeModel(forest, { name: '--help', settings: { trees: 5 } });
  const copy = main.copyModel(forest);
  main.changeModel(copy, { name: "Bob's $HOME", settings: { trees: 7 } });
  main.setThreshold(forest, 0.3);
  main.setThreshold(copy, 'auto');
  main.run();
  await finished();
  main.setPositive(USUAL);
  main.keepTree(tree, { cp: 0.05, edits: [] });
  await finished();
});

afterAll(() => app.dispose());

const posix = test.skipIf(process.platform === 'win32');

posix('the copied command gives the figures of the window', async () => {
  const { lines, notes } = await main.command(null);
  expect([lines[0][1], notes]).toEqual(['compare', []]);
  const { models, positive } = expectSameFigures(paste(lines));
  expect(models.map(({ model }) => model)).toEqual(['baseline', 'tree', 'forest', 'forest-2', 'tree-2']);
  // The window holds a threshold for the second class, which the flag gives for the positive one.
  expect([positive, models[2].threshold]).toEqual([USUAL, 0.7]);
});

posix('an edited tree needs the project, which runs on a file in another layout too', async () => {
  const [, tree] = main.state().models;
  main.keepTree(tree.id, {
    cp: 1,
    edits: [{ kind: 'split', at: [], question: { column: '__proto__', threshold: 0.4 } }],
  });
  await finished();
  expect(await main.command(null)).toMatchObject({
    lines: [],
    notes: [{ message: expect.stringMatching(/Save the project/) }],
  });
  const project = join(folder, 'my work.coppice');
  main.embedData(true);
  await main.saveProject(project);
  await until((state) => !state.project.unsaved);
  const saved = readFileSync(project);
  const { lines, notes } = await main.command(null);
  expect([lines, notes.length]).toEqual([[['coppice', 'run', project]], 1]);
  rmSync(join(folder, "it's.csv"));
  expectSameFigures(paste(lines));

  const shouted = NAMES.map((name) => (/zip/i.test(name) ? name : name.toUpperCase()));
  const rows = [shouted, ...ROWS].map((row, place) => [place ? row.at(-1) : 'leak', ...row.toReversed()]);
  const { warnings } = expectSameFigures(paste(lines, '--data', write('next.csv', rows, ';'), '--out', 'best.model'));
  expect(warnings).toContain(`Not used, since the project's table has no such column: "leak".`);
  expect(await loadModel(join(folder, 'best.model'))).toMatchObject({ target: { name: TARGET } });

  const lacking = write(
    'lacking.csv',
    [NAMES, ...ROWS].map((row) => row.toSpliced(4, 1)),
  );
  expect(paste(lines, '--data', lacking)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no column "grade"/),
  });
  expect(readFileSync(project).equals(saved)).toBe(true);
});

posix('test rows come from another sheet of the same workbook, which has to be named', async () => {
  const sheet = (name, rows) => ({ name, rows: [['x', 'y'], ...Array.from({ length: rows }, (_, x) => [x, x % 2])] });
  const path = join(folder, 'book.xlsx');
  writeFileSync(path, workbook([sheet('Learn', 40), sheet('Old', 10), sheet('New', 20)]));
  await main.openFile(path);
  await until(({ data }) => data.summary?.rows === 40);
  main.setImportOptions({ sheet: 'Learn' });
  main.setDesign({ roles: [{ name: 'x', role: 'predictor' }], test: { kind: 'file', path } });
  await until(({ data }) => data.summary);
  main.setDesign({ target: 'y' });
  await until(({ plan }) => plan?.error?.includes('Set the sheet'));
  expect(await main.testSheets()).toEqual(['Learn', 'Old', 'New']);
  main.setDesign({ test: { kind: 'file', path, sheet: 'New' } });
  await until(({ plan }) => plan?.study?.testRows === 20);
  const { lines } = await main.command(main.state().models[0].id);
  expect(JSON.parse(paste(lines).stdout).rows).toEqual({ learning: 40, test: 20 });
});
