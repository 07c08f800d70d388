import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { underCosts } from '$shared/decisions';
import {
  act,
  compared,
  file,
  finish,
  folder,
  main,
  model,
  openAndPick,
  refuse,
  state,
  useScriptedApp,
  withResults,
  worker,
} from './support';

useScriptedApp();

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
