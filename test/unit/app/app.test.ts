import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { underCosts } from '$shared/decisions';
import { Cancelled, InputError } from '$shared/errors';
import { connect } from '$shared/rpc';
import { App } from '../../../src-main/app/app';
import { secondsLeft } from '../../../src-main/app/jobs';
import { Preferences } from '../../../src-main/app/preferences';
import { channelPair, scriptedWorker, settle } from './scripted-worker';

let folder, worker, app, main, state, sent;

const file = (name) => {
  writeFileSync(join(folder, name), 'x,y\n');
  return join(folder, name);
};
const refuse = (message) => () => Promise.reject(new InputError(message));
const column = (name, type = 'numeric') => ({ name, type, missing: 0, distinct: 50, identifier: false });
const summaryOf = (_job, { path, options }) => ({
  rows: 100,
  columns: ['x', 'y', 'Status'].map((name) => column(name, options.columns?.find((c) => c.name === name)?.type)),
  dialect: { separator: options.separator ?? ',' },
  notices: [],
  fingerprint: path,
});
const model = (kind) => state.models.find((entry) => entry.kind === kind);
const withResults = () => state.models.filter(({ result }) => result).map(({ kind }) => kind);

async function act(call) {
  const answer = await call;
  await settle();
  return answer;
}

async function finish({ args: [job, , recipes], tell, resolve } = worker.last('compare')) {
  recipes.forEach((recipe, place) => tell.finished(job, place, { job, ...recipe }, { of: recipe.kind }));
  await act(resolve());
}

async function openAndPick() {
  await act(main.openFile(file('loans.csv')));
  await act(main.setDesign({ target: 'y' }));
}

async function compared() {
  await openAndPick();
  await act(main.run());
  await finish();
}

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
  worker = scriptedWorker({
    preview: () => ({ names: ['x', 'y'] }),
    load: summaryOf,
    health: () => [],
    study: (_job, { design }) => ({ target: design.target, folds: design.folds }),
  });
  app = new App(worker.start, new Preferences(folder));
  const [near, far] = channelPair();
  app.attach(near);
  sent = [];
  main = connect(far, { changed: (parts) => void (sent.push(parts), Object.assign(state, parts)) });
  state = await main.state();
});

afterEach(() => {
  app.dispose();
  vi.useRealTimers();
  rmSync(folder, { recursive: true, maxRetries: 3 });
});

describe('opening', () => {
  test('the process is warm at launch, and the preview comes before the summary', async () => {
    expect(worker.processes).toHaveLength(1);
    delete worker.instant.load;
    await act(main.openFile(file('loans.csv')));
    expect(state.data).toMatchObject({ fileName: 'loans.csv', preview: { names: ['x', 'y'] }, summary: null });
    await expect(main.run()).rejects.toThrow('loans.csv is still being read.');
    await act(worker.last('load').resolve(summaryOf(...worker.last('load').args)));
    expect(state.data.summary.rows).toBe(100);
    expect(state.jobs).toEqual([]);
  });

  test('with nothing open, a bad file stays on show until its options are put right', async () => {
    worker.instant.load = (job, source) => (source.options.encoding ? summaryOf(job, source) : refuse('Not UTF-8.')());
    await act(main.openFile(file('old.csv')));
    expect(state).toMatchObject({ data: { error: 'Not UTF-8.' }, recent: [], jobs: [] });
    await act(main.setImportOptions({ encoding: 'windows-1252' }));
    expect(state).toMatchObject({ data: { error: null, summary: { rows: 100 } }, recent: [{ name: 'old.csv' }] });
  });

  test('a bad file leaves the open work as it was', async () => {
    await compared();
    const before = structuredClone(state);
    worker.instant.preview = refuse('No such file.');
    await act(main.openFile(join(folder, 'absent.csv')));
    expect(state).toEqual({ ...before, jobs: [expect.objectContaining({ status: 'failed', error: 'No such file.' })] });
    await act(main.endJob(state.jobs[0].id));
    expect(state).toEqual(before);
  });

  test('asked for twice, a bad file shows its options, and the work is still there to go back to', async () => {
    await compared();
    worker.instant.load = refuse('Not UTF-8.');
    await act(main.openFile(file('old.csv')));
    expect(state.jobs[0].error).toBe('Not UTF-8. Open it again to change how it is read.');
    await act(main.openFile(file('old.csv')));
    expect(state).toMatchObject({ data: { fileName: 'old.csv', error: 'Not UTF-8.' }, jobs: [] });
    worker.instant.load = summaryOf;
    await act(main.openFile(state.recent[0].path));
    expect(model('forest')).toMatchObject({ result: { kind: 'forest' }, stale: false });
  });

  test('a file that only needs a choice shows it at once, and the work waits behind it', async () => {
    await compared();
    const before = structuredClone(state);
    worker.instant.load = refuse('It may mean either. Set the decimal mark.');
    await act(main.openFile(file('either.csv')));
    expect(state).toMatchObject({ data: { fileName: 'either.csv' }, waiting: before.data.fileName, jobs: [] });
    await act(main.returnToWaiting());
    expect(state).toEqual(before);
  });

  test('a slow file is overtaken by the next one', async () => {
    delete worker.instant.load;
    await act(main.openFile(file('slow.csv')));
    const slow = worker.last('load');
    worker.instant.load = summaryOf;
    await act(main.openFile(file('quick.csv')));
    await act(slow.resolve(summaryOf(...slow.args)));
    expect(state.data.summary.fingerprint).toMatch(/quick/);
    expect(state.recent.map(({ name }) => name)).toEqual(['quick.csv']);
  });

  test('another table starts afresh and cancels the runs of the old one', async () => {
    await openAndPick();
    await act(main.run());
    await act(main.openFile(file('other.csv')));
    expect(worker.last('cancel').args[0]).toBe(worker.last('compare').args[0]);
    await finish();
    expect(state).toMatchObject({ design: { target: '' }, study: null, plan: null, jobs: [] });
    expect(withResults()).toEqual([]);
  });

  test('a type that cannot be applied is taken back', async () => {
    await compared();
    worker.instant.load = refuse('x holds no dates.');
    await act(main.setImportOptions({ columns: [{ name: 'x', type: 'date' }] }));
    expect(state.data.options).toEqual({});
    expect(state.jobs).toMatchObject([{ error: 'x holds no dates.' }]);
    expect(model('tree').stale).toBe(false);
  });

  test('a sample comes with its target and is no recent file', async () => {
    await act(main.openSample('credit'));
    expect(state).toMatchObject({ design: { target: 'Status' }, plan: { study: { target: 'Status' } }, recent: [] });
  });

  test('recent files outlast the app, except those that have gone; a damaged list is ignored', async () => {
    for (const name of ['a.csv', 'b.csv', 'c.csv', 'a.csv']) await act(main.openFile(file(name)));
    rmSync(join(folder, 'b.csv'));
    expect(new Preferences(folder).recent).toEqual([join(folder, 'a.csv'), join(folder, 'c.csv')]);
    writeFileSync(join(folder, 'preferences.json'), '{"recent": 7');
    expect(new Preferences(folder).recent).toEqual([]);
  });
});

describe('results', () => {
  const forest = (settings) => main.changeModel(model('forest').id, { settings });

  test.each([
    ['seed', () => main.setDesign({ seed: 2 }), () => main.setDesign({ seed: 1 })],
    ['scheme', ...[{ kind: 'time', column: 'x' }, { kind: 'folds' }].map((scheme) => () => main.setDesign({ scheme }))],
    ['target', () => main.setDesign({ target: 'x' }), () => main.setDesign({ target: 'y' })],
    ['role', ...['ignored', 'predictor'].map((role) => () => main.setDesign({ roles: [{ name: 'x', role }] }))],
    [
      'type',
      ...['categorical', 'numeric'].map((type) => () => main.setImportOptions({ columns: [{ name: 'x', type }] })),
    ],
    ['separator', ...[';', ','].map((separator) => () => main.setImportOptions({ separator }))],
    ['setting', () => forest({ trees: 7 }), () => forest({})],
  ])('go stale with the %s, and are current again when it is changed back', async (_name, change, undo) => {
    await compared();
    await act(change());
    expect(model('forest').stale).toBe(true);
    await act(undo());
    expect(model('forest').stale).toBe(false);
  });

  test('a result for a design that has since changed arrives stale, and is kept out of the report', async () => {
    await openAndPick();
    await act(main.run());
    await act(main.setDesign({ folds: 3 }));
    await finish();
    expect(state.models.map(({ stale }) => stale)).toEqual([true, true, true, true]);
    expect(state).toMatchObject({ study: { folds: 5 }, plan: { study: { folds: 3 } } });
    await expect(main.reportData()).rejects.toThrow('no current results');
  });

  test('an overtaken request cannot replace a newer result', async () => {
    await openAndPick();
    await act(main.run());
    const older = worker.last('compare');
    await act(forest({ trees: 7 }));
    await act(main.run());
    expect(worker.last('compare').args[2]).toEqual([{ kind: 'forest', settings: { trees: 7 } }]);
    await finish();
    await finish(older);
    expect(model('forest')).toMatchObject({ stale: false, result: { settings: { trees: 7 } } });
    expect(withResults()).toHaveLength(4);
  });

  test('a run under a new design brings the baseline and drops the older study, unless the design is refused', async () => {
    await compared();
    const { study } = worker.instant;
    worker.instant.study = refuse('x is constant.');
    await act(main.setDesign({ target: 'x' }));
    await act(main.run());
    expect(state).toMatchObject({ plan: { error: 'x is constant.' }, jobs: [{ error: 'x is constant.' }] });
    expect(withResults()).toHaveLength(4);

    worker.instant.study = study;
    await act(main.run([model('tree').id]));
    await finish();
    expect(withResults()).toEqual(['baseline', 'tree']);
    expect(await main.tree(model('tree').id)).toEqual({ of: 'tree' });
    expect(await main.tree(model('forest').id)).toBeNull();
  });

  test('results on an earlier version of the test file are not compared with new ones', async () => {
    await openAndPick();
    await act(main.setDesign({ test: { kind: 'file', path: file('later.csv') } }));
    await act(main.run());
    await finish();
    writeFileSync(join(folder, 'later.csv'), 'x,y\n1,2\n');
    await act(main.run([model('tree').id]));
    await finish();
    expect(withResults()).toEqual(['baseline', 'tree']);
  });

  test('a plan that comes late is not shown for a newer design', async () => {
    delete worker.instant.study;
    await openAndPick();
    const older = worker.last('study');
    await act(main.setDesign({ folds: 3 }));
    await act(older.resolve({ folds: 5 }));
    expect(state).toMatchObject({ plan: null, jobs: [] });
  });

  test('the report holds the current models and no folder names', async () => {
    await openAndPick();
    await act(main.setDesign({ test: { kind: 'file', path: file('later.csv') } }));
    await act(main.run());
    const {
      args: [job, , recipes],
      tell,
      resolve,
    } = worker.last('compare');
    recipes.forEach((_, place) => tell.finished(job, place, { learning: {} }, null));
    await act(resolve());
    await act(forest({ trees: 7 }));
    worker.instant.curves = (_job, models) => models.map(() => [{ sample: { actual: [1], predicted: [2] } }]);
    const report = await main.reportData();
    expect(report.curves[0].byModel).toEqual(Array(3).fill({ sample: { actual: [1], predicted: [2] } }));
    expect(report.models.map(({ kind }) => kind)).toEqual(['baseline', 'tree', 'boosting']);
    expect(report).toMatchObject({ fileName: 'loans.csv', design: { test: { path: 'later.csv' } } });
  });
});

describe('costs and thresholds', () => {
  const judgement = (_job, { design }, { threshold }) => ({
    decision: { costs: design.costs && underCosts(state.study, design.costs).costs, asked: threshold },
  });
  const judgeNext = () => act(worker.last('judge').resolve(judgement(...worker.last('judge').args)));
  const staleKinds = () => state.models.filter(({ stale }) => stale).map(({ kind }) => kind);

  beforeEach(async () => {
    worker.instant.study = (_job, { design }) => ({ target: design.target, classes: ['a', 'b'] });
    await compared();
  });

  test('new costs reach all results at once, with no run and nothing stale meanwhile', async () => {
    await act(main.setDesign({ costs: 'b as a:4' }));
    for (let left = 4; left > 0; left--) {
      expect([state.study.costs, model('baseline').result.decision, staleKinds()]).toEqual([undefined, undefined, []]);
      await judgeNext();
    }
    expect(state.models.map(({ result }) => result.decision.costs[1][0])).toEqual([4, 4, 4, 4]);
    expect([state.study.costs[1][0], staleKinds(), worker.named('compare').length]).toEqual([4, [], 1]);
  });

  test('only the last of quick changes is caught up with, and a failure leaves the model stale', async () => {
    const { id } = model('tree');
    for (const threshold of [0.1, 0.2, 0.3]) await act(main.setThreshold(id, threshold));
    await judgeNext();
    expect(worker.named('judge').map(({ args }) => args[2].threshold)).toEqual([0.1, 0.3]);
    await act(worker.last('judge').reject(new Error('Lost.')));
    expect(staleKinds()).toEqual(['tree']);
  });

  test('bad ones are refused, and another target clears them', async () => {
    worker.instant.judge = judgement;
    await expect(main.setDesign({ costs: 'c as a:4' })).rejects.toThrow('no class "c"');
    await expect(main.setThreshold(model('tree').id, 2)).rejects.toThrow('from 0 to 1');
    await act(main.setDesign({ costs: 'b as a:4' }));
    await act(main.setThreshold(model('tree').id, 'auto'));
    await act(main.setDesign({ target: 'x' }));
    expect([state.design.costs, model('tree').threshold]).toEqual([undefined, undefined]);
  });
});

describe('jobs', () => {
  let job, tell;
  beforeEach(async () => {
    await openAndPick();
    await act(main.run());
    ({ tell } = worker.last('compare'));
    job = state.jobs[0].id;
  });

  test('a burst of progress is sent once, with only the parts that changed', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    sent.length = 0;
    for (let step = 1; step <= 50; step++) await act(tell.progress(job, step / 100, [1, step / 50, 0, 0], []));
    await act(vi.runOnlyPendingTimers());
    expect(sent.map(Object.keys)).toEqual([['progress', 'jobs']]);
    expect(state.progress.map(({ fraction }) => fraction)).toEqual([1, 1, 0, 0]);
    expect(state.jobs[0].fraction).toBe(0.5);
  });

  test('a curve is sent without the models, and goes when its model has finished', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    const curve = { loss: 'Log loss', unit: 'step', steps: [0], learning: [0.7] };
    sent.length = 0;
    await act(tell.progress(job, 0, [0, 0, 0, 0], [[3, curve]]));
    await act(vi.runOnlyPendingTimers());
    expect(sent).toEqual([{ curves: [{ modelId: state.models[3].id, curve }] }]);
    await act(tell.finished(job, 3, {}, null));
    expect(state.curves).toEqual([]);
  });

  test('cancelling keeps what has finished', async () => {
    await act(tell.finished(job, 0, {}, null));
    await act(main.endJob(job));
    expect(state.jobs[0].status).toBe('cancelling');
    await act(worker.last('compare').reject(new Cancelled()));
    expect(state.jobs).toEqual([]);
    expect(withResults()).toEqual(['baseline']);
    expect([state.progress, state.models.filter(({ error }) => error)]).toEqual([[], []]);
  });

  test('a dead process fails its job, and the next run does what is left', async () => {
    await act(tell.finished(job, 0, {}, null));
    await act(worker.processes[0].die('signal SIGKILL'));
    expect(state.jobs).toMatchObject([{ status: 'failed', error: expect.stringContaining('SIGKILL') }]);
    await act(main.run());
    expect(worker.last('compare').args[2].map(({ kind }) => kind)).toEqual(['tree', 'forest', 'boosting']);
  });

  test("one model's failure is its own, and goes when its settings change", async () => {
    await act(tell.failed(job, 2, { kind: 'input', message: 'Too many trees.' }));
    expect(state.models.map(({ error }) => error)).toEqual([null, null, 'Too many trees.', null]);
    await act(main.changeModel(model('forest').id, { settings: { trees: 7 } }));
    expect(model('forest').error).toBeNull();
  });

  test('two settings that are changed before the window hears of either both hold', async () => {
    const { id } = model('forest');
    await act(
      Promise.all([main.changeModel(id, { set: { trees: 7 } }), main.changeModel(id, { set: { minSplit: 9 } })]),
    );
    expect(model('forest').settings).toEqual({ trees: 7, minSplit: 9 });
  });

  test('a second press of Run starts nothing', async () => {
    await act(main.run());
    expect(worker.named('compare')).toHaveLength(1);
  });

  test('time left is given once there is enough to go on', () => {
    expect([secondsLeft(0.5, 0.1), secondsLeft(0, 60), secondsLeft(0.25, 10)]).toEqual([null, null, 30]);
  });
});

describe('requests', () => {
  test('names stay unique, and the window knows a new model by the time it has its id', async () => {
    const id = await main.addModel('tree');
    expect(state.models.at(-1).id).toBe(id);
    await main.copyModel(await main.copyModel(id));
    expect(state.models.slice(4).map(({ name }) => name)).toEqual(['Tree 2', 'Tree 2 copy', 'Tree 2 copy 2']);
  });

  test.each([
    ['Open a table first.', () => main.run()],
    ['no column "z"', () => main.setDesign({ target: 'z' })],
    ['folds must be a whole number from 2 to 100', () => main.setDesign({ folds: 1 })],
    ['seed must be a whole number', () => main.setDesign({ seed: NaN })],
    ['test share must be from 1% to 90%', () => main.setDesign({ test: { kind: 'share', share: 1 } })],
    ['trees must be a whole number', () => main.changeModel(model('forest').id, { name: 'F', settings: { trees: 0 } })],
    ['already named "tree"', () => main.changeModel(model('forest').id, { name: ' tree ' })],
    ['needs a name', () => main.changeModel(model('forest').id, { name: ' ' })],
    ['baseline stays', () => main.removeModel(model('baseline').id)],
    ['already has its baseline', () => main.copyModel(model('baseline').id)],
    ['too many cells', () => main.page({ rowStart: 0, rowEnd: 1e9, columnStart: 0, columnEnd: 9 })],
    ['expected string', () => main.openFile({})],
    ['no sample', () => main.openSample('__proto__')],
  ])('bad input is refused and changes nothing: %s', async (message, call) => {
    const error = await act(call().catch((thrown) => thrown));
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
    expect(sent).toEqual([]);
  });
});
