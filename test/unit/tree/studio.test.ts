import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InputError } from '$shared/errors';
import { tree as spec } from '$shared/learners/tree';
import { resolveSettings } from '$shared/settings';
import { nodeAt, pathOf } from '$shared/tree-view';
import { listed, ranked, verdict } from '$shared/verdict';
import { DraftHistory } from '../../../src-main/app/project/drafts';
import { replay } from '../../../src-main/engine/learners/tree/studio/edits';
import { growLarge, prunedAt } from '../../../src-main/engine/learners/tree/studio/large-tree';
import { shapedTree } from '../../../src-main/engine/learners/tree/studio/learner';
import { candidatesBetween, competitionAt, profileOf } from '../../../src-main/engine/learners/tree/studio/profile';
import { show } from '../../../src-main/engine/learners/tree/studio/show';
import { everyMember, membersOf } from '../../../src-main/engine/learners/tree/studio/site';
import { predictOnThreads } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { forced, sizeAt, turnsTo, withLeaves } from '../../../src-renderer/tree/studio/shapes';
import { sum } from '../numbers';
import { datasetOf, inlineRun, quietContext } from '../support';
import { answerOf, fitTree, randomTable, routeOf, rowsByNode } from './support';

const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), 'utf8');
const CASES = [0, 2, 3].flatMap((classes) => [1, 2, 3].map((seed) => [classes, seed]));

const groundOf = (data, given = {}) => ({
  data,
  settings: resolveSettings(spec, given),
  context: quietContext,
  columns: data.features.map(({ levels }, column) => ({
    name: `x${column}`,
    type: levels ? 'categorical' : 'numeric',
    levels: Array.from({ length: levels }, (_, code) => `level ${code}`),
  })),
});

/** A tree as nested values, whatever the numbering of its nodes. */
function nested({ nodes }, index = 0) {
  const { rows, prediction, split } = nodes[index];
  const below = split?.children.map((child) => nested({ nodes }, child));
  return { rows, prediction, question: split?.question, surrogates: split?.surrogates, below };
}

/** The prediction, loss and impurity of some outcomes, the slow way. */
function judge(outcomes, classes) {
  if (!classes) {
    const prediction = sum(outcomes) / outcomes.length;
    const risk = sum(outcomes.map((outcome) => (outcome - prediction) ** 2));
    return { prediction, risk, impurity: risk };
  }
  const counts = Array.from({ length: classes }, (_, code) => outcomes.filter((outcome) => outcome === code).length);
  const most = Math.max(...counts);
  const impurity = outcomes.length - sum(counts.map((count) => count ** 2)) / outcomes.length;
  return { prediction: counts.indexOf(most), risk: outcomes.length - most, impurity };
}

function trial({ target, data: { classes } }, sides) {
  const [left, right, both] = [...sides, sides.flat()].map((rows) =>
    judge(
      rows.map((row) => target[row]),
      classes,
    ),
  );
  return {
    rows: sides.map((rows) => rows.length),
    predictions: [left, right].map(({ prediction }) => expect.closeTo(prediction, 9)),
    loss: expect.closeTo((left.risk + right.risk) / sides.flat().length, 9),
    gain: expect.closeTo(both.impurity - left.impurity - right.impurity, 8),
  };
}

test('the candidates for aspartic.csv are the published ones', () => {
  const rows = fixture('aspartic.csv')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').map(Number));
  const data = datasetOf(
    [rows.map(([ratio]) => ratio)],
    rows.map(([, age]) => age),
  );
  const { profile, table } = profileOf(groundOf(data, { minLeaf: 1 }), everyMember(data), 0);
  const found = candidatesBetween(table, 0, Infinity).map(({ threshold, predictions, loss }) => [
    Number(threshold.toFixed(4)),
    ...[...predictions, loss].map((figure) => Number(figure.toFixed(3))),
  ]);
  expect(found).toEqual(JSON.parse(fixture('aspartic-splits.json')));
  expect(found[profile.candidates.best][0]).toBe(0.1225);
});

describe.each(CASES)('%i classes, seed %i', (classes, seed) => {
  const table = randomTable(seed, classes, 200);
  const { data, columns, target } = table;
  const ground = groundOf(data);
  const large = growLarge(ground);
  const view = show(ground, large.nodes, null);
  const members = rowsByNode(view.nodes, columns);
  const fitShape = (shape, purpose = 'final') =>
    shapedTree(shape, ground.columns).fit({ data, settings: ground.settings, seed: 1, purpose }, inlineRun());

  test('the fitted tree is one of the sizes, and every size is kept just as it is shown', async () => {
    const { view: fitted, details } = await fitTree(data);
    expect(large.sizes.map(({ leaves }) => leaves)).toEqual(details.pruning.steps.map(({ leaves }) => leaves));
    expect(nested(withLeaves(view, (fitted.nodes.length + 1) / 2))).toEqual(nested(fitted));
    for (const size of large.sizes) {
      expect(sizeAt(large.sizes, size.cp)).toBe(size);
      const kept = await fitShape({ cp: size.cp, edits: [] });
      expect(nested(kept.viewTree())).toEqual(nested(withLeaves(view, size.leaves)));
      expect(kept.details.pruning.steps[kept.details.pruning.chosen].leaves).toBe(size.leaves);
    }
  });

  test('a bounded large tree is the start of the whole one, and is grown again for a size beyond it', () => {
    const bounded = growLarge(ground, 4);
    const { leaves } = bounded.sizes.at(-1);
    expect(leaves).toBeLessThanOrEqual(4);
    expect(nested(show(ground, bounded.nodes, null))).toEqual(nested(withLeaves(view, leaves)));
    expect(prunedAt(ground, bounded, 0)).toHaveLength(large.nodes.length);
  });

  test('test figures are those of the unseen rows that reach each node', () => {
    const unseen = randomTable(seed + 100, classes, 60);
    const { nodes } = show(ground, large.nodes, unseen.data);
    rowsByNode(nodes, unseen.columns).forEach((rows, index) => {
      if (rows.length === 0) return expect(nodes[index].test).toBeUndefined();
      const { prediction, risk } = judge(
        rows.map((row) => unseen.target[row]),
        classes,
      );
      expect(nodes[index].test).toMatchObject({
        rows: rows.length,
        prediction: expect.closeTo(prediction, 9),
        risk: expect.closeTo(risk, 9),
      });
    });
  });

  test('candidates, bars and competitors agree with trying every cut', () => {
    for (const index of [0, 1, 2, 4]) {
      const entries = membersOf(large.nodes, index, data);
      expect([...entries].map((entry) => entry >> 1)).toEqual(members[index]);
      const { competitors } = competitionAt(ground, entries);
      if (view.nodes[index].split) expect(competitors[0].question).toEqual(view.nodes[index].split.question);

      columns.forEach(({ cells, levels }, column) => {
        const { profile, table: packed } = profileOf(ground, entries, column);
        const present = members[index].filter((row) => !Number.isNaN(cells[row]));
        const values = levels
          ? profile.bars.map(({ from }) => from)
          : [...new Set(present.map((row) => cells[row]))].sort((a, b) => a - b);
        const expected = values.slice(1).flatMap((value, place) => {
          const sides = [true, false].map((left) =>
            present.filter((row) => values.indexOf(cells[row]) <= place === left),
          );
          const threshold = expect.closeTo(levels ? place + 1 : (value + values[place]) / 2, 12);
          return sides.every((rows) => rows.length >= ground.settings.minLeaf)
            ? [{ threshold, ...trial(table, sides) }]
            : [];
        });
        const found = candidatesBetween(packed, 0, Infinity);
        expect(found).toEqual(expected);
        const competitor = competitors.find(({ question }) => question.column === column);
        expect(competitor?.gain ?? 0).toBeCloseTo(found[profile.candidates.best]?.gain ?? 0, 8);

        expect(profile.missing).toBe(members[index].length - present.length);
        for (const { from, to, rows, target: figures } of profile.bars) {
          const outcomes = present.filter((row) => cells[row] >= from && cells[row] <= to).map((row) => target[row]);
          expect(rows).toBe(outcomes.length);
          if (classes) expect(figures[0]).toBe(outcomes.filter((outcome) => outcome === 0).length);
          else expect(figures[0]).toBeCloseTo(judge(outcomes, 0).prediction, 9);
          if (profile.best?.threshold !== undefined)
            expect(from < profile.best.threshold).toBe(to < profile.best.threshold);
        }
      });
    }
  });

  test('a node that is pruned and grown again is as it was', () => {
    const nodes = prunedAt(ground, large, 0);
    const at = turnsTo(view, 1);
    const pruned = replay(ground, nodes, [{ kind: 'prune', at }]);
    expect(pruned[1].split).toBeNull();
    const regrown = show(ground, replay(ground, pruned, [{ kind: 'grow', at }]), null);
    expect(nested(regrown)).toEqual(nested(view));
    const once = show(ground, replay(ground, pruned, [{ kind: 'split', at }]), null);
    expect(once.nodes[1].split.question).toEqual(view.nodes[1].split.question);
  });

  test('after random edits every node describes its rows, and the kept model predicts as the tree reads', async () => {
    const random = new Random(seed, 'edits');
    const shape = { cp: large.sizes[2].cp, edits: [] };
    let nodes = prunedAt(ground, large, shape.cp);
    for (let round = 0; round < 12; round++) {
      const before = show(ground, nodes, null);
      const index = random.below(nodes.length);
      const { columns: infos, competitors } = competitionAt(ground, membersOf(nodes, index, data));
      const question = competitors[random.below(competitors.length || 1)]?.question;
      const change =
        question && round % 4 < 3
          ? { kind: 'split', question: forced(infos[question.column], question) }
          : { kind: 'prune' };
      shape.edits.push({ ...change, at: turnsTo(before, index) });
      nodes = replay(ground, nodes, shape.edits, round);
      const after = show(ground, nodes, null);
      const { split } = after.nodes[nodeAt(after.nodes, pathOf(before, index))];
      if (change.kind === 'prune') expect(split).toBeUndefined();
      else
        for (const row of rowsByNode(before.nodes, columns)[index])
          expect(answerOf(split.question, columns, row)).toBe(answerOf(question, columns, row));
      rowsByNode(after.nodes, columns).forEach((rows, node) => {
        expect(after.nodes[node].rows).toBe(rows.length);
        expect(after.nodes[node].risk).toBeCloseTo(
          judge(
            rows.map((row) => target[row]),
            classes,
          ).risk,
          8,
        );
      });
    }
    const kept = await fitShape(shape);
    expect(kept.viewTree()).toEqual(show(ground, nodes, null));
    const predictions = await predictOnThreads(kept.predictor, data.features, data.rows, inlineRun());
    const expected = target.flatMap((_, row) => nodes[routeOf(kept.viewTree().nodes, columns, row).at(-1)].value);
    expect([...predictions]).toEqual(expected.map((value) => expect.closeTo(value, 6)));
  });
});

test.each([
  [0, { loss: 'absolute' }],
  [0, { loss: 'huber' }],
  [2, { priors: 'equal' }],
  [3, { priors: 'equal', criterion: 'twoing' }],
  [3, { criterion: 'entropy' }],
])('with row weights, %i classes and %j, the studio repeats the fit at every node', async (classes, given) => {
  const plain = randomTable(4, classes, 200).data;
  const data = {
    ...plain,
    weights: datasetOf(
      [],
      Array.from(plain.rows, (row) => 1 + (row % 4)),
    ).target,
  };
  const ground = groundOf(data, { ...given, prune: 'none' });
  const nodes = prunedAt(ground, growLarge(ground), 0);
  const view = show(ground, nodes, data);
  expect(nested(view)).toEqual(nested((await fitTree(data, { ...given, prune: 'none' })).view));
  view.nodes.forEach(({ split, rows, test }, index) => {
    expect(test.rows).toBe(rows);
    if (!split) return;
    const members = membersOf(nodes, index, data);
    expect(competitionAt(ground, members).competitors[0].gain).toBeCloseTo(split.gain, 8);
    const { profile, table } = profileOf(ground, members, split.question.column);
    expect(candidatesBetween(table, 0, Infinity)[profile.candidates.best].gain).toBeGreaterThan(split.gain - 1e-8);
  });
});

describe('edits', () => {
  const x = Array.from({ length: 40 }, (_, row) => row);
  const ground = groundOf(
    datasetOf(
      [x, { levels: 3, cells: x.map((row) => row % 3) }],
      x.map((row) => +(row >= 20)),
    ),
  );
  const nodes = prunedAt(ground, growLarge(ground), 0);
  const split = (question, at = []) => ({ kind: 'split', question, at });
  const low = { column: 'x0', side: 0 };

  test('a forced threshold is used as given, even for fewer rows than a leaf should have', () => {
    const [root, left] = replay(ground, nodes, [split({ column: 'x0', threshold: 1.25 })]);
    expect(root.split.question).toMatchObject({ threshold: 1.25, gap: [1, 2] });
    expect(left.rows).toBe(2);
  });

  test('a forced column gets its best question, and a turn follows its level to either side', () => {
    const edits = [
      split({ column: 'x1', levels: ['level 1'] }),
      split({ column: 'x0' }, [{ column: 'x1', side: 0, level: 'level 2' }]),
    ];
    const [, left, right] = replay(ground, nodes, edits);
    expect(left.split).toBeNull();
    expect(right.split.question).toMatchObject({ column: 0, gap: [18, 20] });
  });

  test.each([
    [split({ column: 'x0', threshold: 99 }), /would go the same way/],
    [split({ column: 'gone', threshold: 1 }), /"gone" is not a predictor/],
    [split({ column: 'x1', threshold: 1 }), /"x1" has changed its type/],
    [split(undefined, [low]), /no question gains/],
    [{ kind: 'grow', at: [low] }, /settings allow/],
    [{ kind: 'prune', at: [{ column: 'x1', side: 0 }] }, /now asks about "x0" where it asked about "x1"/],
    [{ kind: 'prune', at: [low, low] }, /now ends where it asked about "x0"/],
  ])('one that cannot be made says why: %j', (edit, reason) => {
    const attempt = () => replay(ground, nodes, [{ kind: 'prune', at: [low] }, edit]);
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(new RegExp(`^Edit 2 .*${reason.source}`));
  });
});

test('the outline of very many candidates is short and has the best', () => {
  const random = new Random(1, 'many');
  const x = Array.from({ length: 100_000 }, () => random.next());
  const data = datasetOf(
    [x],
    x.map((value) => +(value > 0.3) + random.next()),
  );
  const { profile, table } = profileOf(groundOf(data), everyMember(data), 0);
  const { count, best, outline } = profile.candidates;
  expect(count).toBe(new Set(x).size - 9);
  expect(outline.length).toBeLessThanOrEqual(600);
  expect(outline).toContainEqual(candidatesBetween(table, best, best + 1)[0]);
  expect(candidatesBetween(table, best, best + 1)[0].threshold).toBe(profile.best.threshold);
});

test('a change after an undo drops what could have been redone', () => {
  const history = new DraftHistory();
  for (const cp of [0.1, 0.2, 0.2]) history.add({ cp, edits: [] });
  history.move(-1);
  expect(history.draft).toEqual({ shape: { cp: 0.1, edits: [] }, canUndo: true, canRedo: true });
  history.add({ cp: 0.3, edits: [] });
  expect(history.draft.canRedo).toBe(false);
  for (let undo = 0; undo < 3; undo++) history.move(-1);
  expect(history.draft).toEqual({ shape: null, canUndo: false, canRedo: true });
});

test('a model without folds is listed last and has no part in the verdict', () => {
  const model = (name, value) => ({
    name,
    kind: 'tree',
    result: value
      ? { cv: { metrics: { error: { value } } }, splits: Array(5).fill({ share: 0.2, metrics: { error: { value } } }) }
      : { cv: null, splits: [] },
  });
  const study = { task: 'classification', learningRows: 500, heldOutRatio: 0.25, scheme: { kind: 'folds' } };
  const models = [model('Edited'), model('Worse', 0.3), model('Better', 0.1)];
  expect(ranked(models, study).map(({ name }) => name)).toEqual(['Better', 'Worse']);
  expect(listed(models, study).map(({ name }) => name)).toEqual(['Better', 'Worse', 'Edited']);
  expect(verdict(models, study)).toBe('Better is best, clearly ahead of Worse.');
});
