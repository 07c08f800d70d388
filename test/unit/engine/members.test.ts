import { describe, expect, test } from 'vitest';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { memberAt, membersOf } from '../../../src-main/engine/members/members';
import { viewMember } from '../../../src-main/engine/members/view';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { LEFT, MISSING, RIGHT, TreesBuilder } from '../../../src-main/engine/trees/tree';
import { asSentence, ruleOf } from '../../../src-renderer/tree/conditions';
import { datasetOf, inlineRun, quietContext } from '../support';

const LEVELS = [...'abcdef'];
const COLUMNS = [
  { name: 'size', type: 'numeric', levels: [] },
  { name: 'echo', type: 'numeric', levels: [] },
  { name: 'grade', type: 'ordinal', levels: LEVELS },
  { name: 'kind', type: 'categorical', levels: LEVELS },
];

function tableOf(classes) {
  const random = new Random(classes, 'members');
  const gappy = (cell) => (random.below(6) === 0 ? NaN : cell);
  const sizes = Array.from({ length: 300 }, () => random.below(1000) / 7);
  const cells = [
    sizes,
    sizes.map((size) => random.below(20) - size),
    ...[0, 1].map(() => sizes.map(() => random.below(6))),
  ].map((column) => column.map(gappy));
  const signal = sizes.map(
    (size, row) => size / 30 + (cells[2][row] || 4) / 2 + (cells[3][row] % 2 || 0) + random.below(3),
  );
  const target = classes ? signal.map((value) => Math.floor(value / 3) % classes) : signal;
  return { cells, data: datasetOf([...cells.slice(0, 3), { levels: 6, cells: cells[3] }], target, classes) };
}

async function fitted(kind, given, data) {
  const { learner, settings } = resolveRecipe({ kind, settings: given });
  const fit = await learner.fit({ data, settings, seed: 1, purpose: 'final' }, inlineRun());
  const view = (place, mostLeaves = 5000) =>
    viewMember(
      { member: memberAt(fit.predictor, { kind, settings }, place), data, columns: COLUMNS, mostLeaves },
      quietContext,
    );
  return { ...fit, view };
}

function meets({ from = -Infinity, under = Infinity, levels, missing }, cell) {
  if (Number.isNaN(cell)) return missing !== undefined;
  return missing !== 'only' && (levels ? levels.includes(cell) : cell >= from && cell < under);
}

/** By row, the one leaf whose rule, as it is shown, the row meets. */
function leavesByRule({ tree }, cells) {
  const found = cells[0].map(() => []);
  tree.nodes.forEach((node, index) => {
    if (node.split) return;
    const rule = ruleOf(tree, index);
    const met = found.filter((_, row) => rule.every((own) => meets(own, cells[tree.columns.indexOf(own.column)][row])));
    expect(met).toHaveLength(node.rows);
    for (const leaves of met) leaves.push(node);
  });
  expect(found.filter(({ length }) => length !== 1)).toEqual([]);
  return found.flat();
}

describe('the rules that are shown give the model’s predictions', () => {
  test.each([0, 2, 3])('boosting, with %i classes', async (classes) => {
    const { cells, data } = tableOf(classes);
    const { predictor, view } = await fitted('boosting', { trees: 4, stopping: 'none', minLeaf: 3 }, data);
    const perStep = classes > 2 ? classes : 1;
    expect(membersOf(predictor)).toEqual({ trees: 4 * perStep, perStep });
    const scores = cells[0].map(() => [...predictor.base]);
    for (let place = 0; place < 4 * perStep; place++) {
      const member = view(place);
      leavesByRule(member, cells).forEach(({ prediction }, row) => (scores[row][member.adds.score] += prediction));
    }
    const expected = predict({ ...predictor, link: 'identity' }, data.features, data.rows);
    scores.flat().forEach((score, at) => expect(score).toBeCloseTo(expected[at], 9));
  });

  test.each(['forest', 'bagging'])('%s of numbers', async (kind) => {
    const { cells, data } = tableOf(0);
    const { predictor, view } = await fitted(kind, { trees: 3 }, data);
    const leaves = [0, 1, 2].map((place) => leavesByRule(view(place), cells));
    predict(predictor, data.features, data.rows).forEach((expected, row) =>
      expect(leaves.reduce((sum, own) => sum + own[row].prediction / 3, 0)).toBeCloseTo(expected, 9),
    );
  });

  test.each([0, 3])('AdaBoost’s only tree, with %i classes', async (classes) => {
    const { cells, data } = tableOf(classes);
    const { predictor, view } = await fitted('adaboost', { trees: 1, stopping: 'none' }, data);
    const outputs = predict(predictor, data.features, data.rows);
    const answerOf = (own) => (classes ? own.indexOf(Math.max(...own)) : own[0]);
    const width = classes || 1;
    expect(leavesByRule(view(0), cells).map(({ prediction }) => prediction)).toEqual(
      cells[0].map((_, row) => answerOf(outputs.subarray(width * row, width * (row + 1)))),
    );
  });

  test('a forest of classes, whose leaves are shared', async () => {
    const { cells, data } = tableOf(3);
    const { predictor, view } = await fitted('forest', { trees: 1 }, data);
    const votes = predict({ ...predictor, base: [0, 0, 0] }, data.features, data.rows);
    leavesByRule(view(0), cells).forEach(({ prediction }, row) =>
      expect(votes[3 * row + prediction]).toBe(Math.max(...votes.subarray(3 * row, 3 * row + 3))),
    );
  });
});

test('a tree with surrogates is read back as it was grown', async () => {
  const { view, viewTree } = await fitted('tree', {}, tableOf(0).data);
  const outline = ({ nodes }, { rows, prediction, split } = nodes[0]) => [
    rows,
    prediction.toFixed(8),
    split?.surrogates.map(({ question }) => [question.column, question.lowSide]),
    split?.children.map((child) => outline({ nodes }, nodes[child])),
  ];
  const grown = viewTree(COLUMNS);
  expect(grown.nodes[0].split.surrogates).not.toEqual([]);
  expect(outline(view(0).tree)).toEqual(outline(grown));
});

test('a third way for missing cells becomes a question of its own', () => {
  const builder = new TreesBuilder();
  const root = builder.addThresholdSplit(0, 1.5);
  for (const way of [LEFT, RIGHT, MISSING]) builder.link(root, way, builder.addLeaf([way]));
  const member = { trees: builder.finish(), root, leafWidth: 1, scale: 1 };
  const data = datasetOf([[1, 2, NaN]], [0, 1, 2]);
  const { tree } = viewMember({ member, data, columns: COLUMNS, mostLeaves: 9 }, quietContext);
  const rules = tree.nodes.map(({ prediction }, index) => `${ruleOf(tree, index).map(asSentence)}: ${prediction}`);
  expect(rules.slice(1)).toEqual([
    'size is known: 0.5',
    'size is missing: 2',
    'size is under 2: 0',
    'size is at least 2: 1',
  ]);
});

test('a large tree keeps its largest branches, and tells its whole size', async () => {
  const { predictor, view } = await fitted('forest', { trees: 1 }, tableOf(0).data);
  const { tree, leaves, cut } = view(0, 10);
  expect(tree.nodes).toHaveLength(19);
  expect(leaves).toBe(predictor.groves[0].cuts.length + 1);
  const opened = tree.nodes.filter(({ split }) => split).map(({ rows }) => rows);
  expect(Math.max(...cut.map((index) => tree.nodes[index].rows))).toBeLessThanOrEqual(Math.min(...opened));
  expect(memberAt(predictor, { kind: 'forest', settings: {} }, 1)).toBeUndefined();
});
