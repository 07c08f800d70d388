import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { LEARNER_KINDS } from '$shared/learners';
import { USUAL_OUTPUTS } from '$shared/scoring';
import { nodeChild } from '../../../src-main/app/runtime/node-child';
import { Random } from '../../../src-main/engine/random';
import { readProject } from '../../../src-main/io/project/read';
import { appOn } from './real-app';

const folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
const at = (...names) => join(folder, ...names);
const worker = fileURLToPath(new URL('../../../dist/main/worker.mjs', import.meta.url));
const { main, state, model, until, quit } = appOn(at('user'), nodeChild(1, worker));
afterAll(() => {
  quit();
  rmSync(folder, { recursive: true, maxRetries: 3 });
});

const random = new Random(1, 'reopening');
function tableOf(rows) {
  const lines = Array.from({ length: rows }, (_, row) => {
    const [a, b, c] = [random.next(), random.next(), random.below(3)];
    const y = 3 * a + b + c / 2 + random.next();
    return [a.toFixed(3), row % 9 ? b.toFixed(3) : '', 'pqr'[c], y.toFixed(3), y > 3 ? 'yes' : 'no'];
  });
  return `${['a,b,c,y,two', ...lines].join('\n')}\n`;
}
const [TABLE, TEST] = [tableOf(80), tableOf(30)];
writeFileSync(at('new.csv'), TEST);

/** Nothing is tuned, which would only take time. */
const QUICK = {
  tree: { prune: 'none' },
  forest: { trees: 5 },
  boosting: { trees: 5, stopping: 'none' },
  bagging: { trees: 3 },
  adaboost: { trees: 5, stopping: 'none' },
  'elastic-net': { penalty: 0.01 },
  knn: { k: 5 },
  loess: { span: 0.8 },
  svm: { cost: 1, gamma: 0.2 },
  stack: { members: 'tree(prune=none),linear' },
};
const idle = () =>
  until(({ jobs, progress, models }) => !jobs.length && !progress.length && !models.some((m) => m.stale));
const withoutIds = (models) => models.map((entry) => ({ ...entry, id: null }));

async function score({ id }) {
  const { errors } = await main.score({ id }, { path: at('new.csv'), options: {} }, at('out.csv'), USUAL_OUTPUTS);
  return { text: readFileSync(at('out.csv'), 'utf8'), metrics: errors.figures.metrics };
}

async function scoreAll() {
  const scored = [];
  for (const entry of state().models) scored.push(await score(entry));
  return scored;
}

/** Another table takes the place of all that the utility process has kept. */
async function leave() {
  await main.openPasted(`x,y\n1,${random.next()}\n`);
  await until(({ project }) => project?.name === 'Pasted table');
}

async function trainAll(name, target, unsuited) {
  mkdirSync(at(name));
  writeFileSync(at(name, 'table.csv'), TABLE);
  writeFileSync(at(name, 'test.csv'), TEST);
  main.openFile(at(name, 'table.csv'));
  await until(({ project }) => project?.name === 'table');
  // Loess takes no unordered categories.
  const columns = target === 'y' ? [{ name: 'c', type: 'ordinal' }] : [];
  main.setImportOptions({ columns, steps: [{ kind: 'formula', name: 'twice', formula: 'a * a' }] });
  await until(({ data }) => data.summary.steps);
  const roles = ['y', 'two'].filter((other) => other !== target).map((other) => ({ name: other, role: 'ignored' }));
  main.setDesign({ target, roles, folds: 2, test: { kind: 'file', path: at(name, 'test.csv') } });
  for (const kind of LEARNER_KINDS.filter((kind) => !unsuited.includes(kind)))
    main.changeModel(model(kind)?.id ?? main.addModel(kind), { settings: QUICK[kind] ?? {} });
  main.run();
  await idle();
  expect(state().models.flatMap(({ error }) => error ?? [])).toEqual([]);
}

describe.each([
  ['y', 'rmse', ['lda']],
  ['two', 'error', ['loess']],
])('every learner of %s', (target, metric, unsuited) => {
  test('scores as it was tested, and the same after saving, moving and reopening', async () => {
    await trainAll(target, target, unsuited);
    if (target === 'two') {
      main.setDesign({ costs: 'yes as no:3' });
      main.setThreshold(model('forest').id, 'auto');
      main.setThreshold(model('linear').id, 0.8);
      await until(() => model('linear').result.decision.asked === 0.8 && model('forest').result.decision.asked);
    }
    const ids = () => state().models.map(({ id }) => id);
    const ask = async () => [await main.whatIf(ids(), 3, []), await main.subgroups(ids(), 'cv', 'c')];
    const [before, scored, answers] = [state(), await scoreAll(), await ask()];
    before.models.forEach(({ result }, place) =>
      expect(scored[place].metrics[metric].value).toBeCloseTo(result.test.metrics[metric].value, 12),
    );
    await main.saveProject(at(target, 'work.coppice'));
    await leave();
    cpSync(at(target), at(`${target} moved`), { recursive: true });
    rmSync(at(target), { recursive: true });

    await main.openProject(at(`${target} moved`, 'work.coppice'));
    expect(withoutIds(state().models)).toEqual(withoutIds(before.models));
    expect(await scoreAll()).toEqual(scored);
    expect(await ask()).toEqual(answers);
    await idle();
    expect(state()).toMatchObject({ project: { unsaved: false, trouble: null }, study: before.study, recoverable: [] });
  });
});

describe('the data of that last project', () => {
  const within = (name) => at('two moved', name);
  const reopen = (name = 'work.coppice') => leave().then(() => main.openProject(within(name)));

  test('drafts, sweeps, views and notes come back, and embedded files need no originals', async () => {
    const { id } = model('tree');
    main.setDraft(id, { cp: 0.5, edits: [] });
    main.sweep([id], 'maxDepth', '1,2');
    main.addView({ view: 'any', title: '</script>', modelIds: [id], data: '{}', holdsRows: false });
    main.setReport({ note: '__proto__' });
    main.setPositive('no');
    main.embedData(true);
    await idle();
    const kept = ({ sweeps, added, report, study }) => [
      sweeps.map((sweep) => ({ ...sweep, modelId: null })),
      withoutIds(added),
      [report, study, model('tree').draft],
    ];
    const before = kept(state());
    await main.saveProject(at('whole.coppice'));
    renameSync(at('two moved'), at('away'));
    await leave();
    await main.openProject(at('whole.coppice'));
    expect(kept(state())).toEqual(before);
    expect(JSON.parse(await main.grownTree(model('tree').id)).sizes).not.toHaveLength(0);
    main.embedData(false);
    await expect(main.saveProject()).rejects.toThrow('may hold the only copy');
    main.embedData(true);
    const read = await readProject(at('whole.coppice'));
    expect(readFileSync((await read.find('test')).path, 'utf8')).toBe(TEST);
    renameSync(at('away'), at('two moved'));
  });

  test('when it is missing the models still score, and it can be located', async () => {
    const scored = await score(model('forest'));
    renameSync(within('table.csv'), at('elsewhere.csv'));
    await reopen();
    expect(state().project.trouble).toMatchObject({ kind: 'missing', file: 'table' });
    expect(await score(model('forest'))).toEqual(scored);
    expect(() => main.run()).toThrow('"table.csv" cannot be found');
    await main.locateData(at('new.csv'));
    expect(state().project.trouble).toMatchObject({ kind: 'changed', path: at('new.csv') });
    await main.locateData(at('elsewhere.csv'));
    await until(({ plan }) => plan?.study);
    expect(state().project).toMatchObject({ trouble: null, unsaved: true });
    expect(state().models.filter(({ stale }) => stale)).toEqual([]);
    await main.saveProject();
  });

  test('a change is noticed, even at the same size, and accepting it makes the results stale', async () => {
    const scored = await score(model('forest'));
    writeFileSync(at('elsewhere.csv'), TABLE.replace(',p,', ',q,'));
    appendFileSync(within('test.csv'), '0.5,0.5,p,3,no\n');
    await reopen();
    for (const file of ['table', 'test']) {
      expect(state().project.trouble).toMatchObject({ kind: 'changed', file });
      await main.acceptChangedData();
    }
    await until(({ plan }) => plan?.study?.testRows === 31);
    expect(state().models.every(({ stale }) => stale)).toBe(true);
    expect(await score(model('forest'))).toEqual(scored);
  });
});

test('the project and the model of format 1 score as they did when they were saved', async () => {
  const fixture = (name) => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));
  writeFileSync(at('old.csv'), 'kind,size\np,3\nr,35\nnew,\n');
  await main.openProject(fixture('format-1.coppice'));
  await until(({ plan, data }) => plan?.study && data.preview);
  expect([model('tree').stale, state().project.unsaved]).toEqual([false, false]);
  for (const reference of [{ id: model('tree').id }, { path: fixture('format-1.model') }]) {
    await main.score(reference, { path: at('old.csv'), options: {} }, at('out.csv'), USUAL_OUTPUTS);
    expect(readFileSync(at('out.csv'), 'utf8').split('\n').slice(1, 4)).toEqual([
      `p,3,no,${14 / 15},${1 / 15}`,
      `r,35,yes,${2 / 17},${15 / 17}`,
      `new,,yes,${2 / 17},${15 / 17}`,
    ]);
  }
});

test('errors on the table that a model learned from are marked as flattering', async () => {
  writeFileSync(at('own.csv'), TABLE);
  main.openFile(at('own.csv'));
  await until(({ project }) => project?.name === 'own');
  main.setDesign({ target: 'two' });
  const { id } = model('tree');
  main.run([id]);
  await until(() => model('tree').result);
  const notices = async (name) =>
    JSON.stringify((await main.score({ id }, { path: at(name), options: {} }, at('out.csv'), USUAL_OUTPUTS)).notices);
  expect(await notices('own.csv')).toContain('learned from');
  expect(await notices('new.csv')).not.toContain('learned from');
});

test('an IDX pair is embedded whole', async () => {
  const idx = (sizes, cells) => Buffer.from([0, 0, 8, sizes.length, ...sizes.flatMap((n) => [0, 0, 0, n]), ...cells]);
  mkdirSync(at('pair'));
  writeFileSync(at('pair', 'a-images-idx3-ubyte'), idx([2, 1, 2], [1, 2, 3, 4]));
  writeFileSync(at('pair', 'a-labels-idx1-ubyte'), idx([2], [7, 9]));
  main.openFile(at('pair', 'a-images-idx3-ubyte'));
  await until(({ project }) => project?.name === 'a-images-idx3-ubyte');
  const cells = () => main.page({ rowStart: 0, rowEnd: 2, columnStart: 0, columnEnd: 3 });
  const before = await cells();
  main.embedData(true);
  await main.saveProject(at('pair.coppice'));
  rmSync(at('pair'), { recursive: true });
  await leave();
  await main.openProject(at('pair.coppice'));
  expect(await cells()).toEqual(before);
  expect(before.flat().map(Number).sort()).toEqual([1, 2, 3, 4, 7, 9]);
});
