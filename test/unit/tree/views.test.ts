import { render } from 'svelte/server';
import { expect, test } from 'vitest';
import { predictedClass } from '$shared/predicted-class';
import { pathOf } from '$shared/tree-view';
import { predict } from '../../../src-main/engine/model/predict';
import { decidedTree } from '../../../src-renderer/tree/decided';
import { sheetOf } from '../../../src-renderer/tree/export/sheet';
import { textOf } from '../../../src-renderer/tree/export/text';
import { carriedOver, withNodes } from '../../../src-renderer/tree/folding';
import { allSplits, inView, layOut } from '../../../src-renderer/tree/layout';
import { captioner } from '../../../src-renderer/tree/marks';
import MainRules from '../../../src-renderer/tree/rules/MainRules.svelte';
import { forSpreadsheet, matching, rulesOf, sortedBy } from '../../../src-renderer/tree/rules/rules';
import { sceneOf } from '../../../src-renderer/tree/scene';
import { sum } from '../numbers';
import { datasetOf } from '../support';
import { fitTree, randomTable, rowsByNode } from './support';

async function grown(classes, settings = {}, rows = 600) {
  const table = randomTable(3, classes, rows);
  const { view } = await fitTree(table.data, { prune: 'none', ...settings });
  const names = ['</td><script>', 'b', 'c'].slice(0, classes);
  const study = { target: 'y', task: classes ? 'classification' : 'regression', classes: names };
  return { ...table, scene: sceneOf(view, study) };
}

test.each([
  ['costs', {}, {}],
  ['costs and priors', { priors: 'equal' }, {}],
  ['a threshold', {}, { asked: 'auto', threshold: 0.21 }],
])('leaves name the class that scoring gives under %s', async (_, settings, chosen) => {
  const { data, columns } = randomTable(3, 2, 300);
  const { view, predictor } = await fitTree(data, { prune: 'none', minLeaf: 15, ...settings });
  const costs = [
    [0, 5],
    [1, 0],
  ];
  const { nodes } = decidedTree(view, { classes: ['a', 'b'] }, { costs, ...chosen });
  expect(nodes).not.toEqual(view.nodes);
  const scores = predict(predictor, data.features, data.rows);
  const scored = (row) => (chosen.asked ? +(scores[2 * row + 1] > 0.21) : predictedClass(scores, row, 2, costs));
  rowsByNode(nodes, columns).forEach((rows, index) => {
    if (!nodes[index].split) expect(new Set(rows.map(scored))).toEqual(new Set([nodes[index].prediction]));
  });
});

test.each([
  [3, null],
  [3, 1],
  [0, null],
])('rules have the support, confidence and lift of their rows (%i classes, for class %s)', async (classes, chosen) => {
  const { scene, columns, target } = await grown(classes);
  const members = rowsByNode(scene.tree.nodes, columns);
  const rules = rulesOf(scene, chosen);
  expect(sum(rules.map(({ learning }) => learning.rows))).toBe(target.length);
  for (const { leaf, learning } of rules) {
    const code = chosen ?? scene.tree.nodes[leaf].prediction;
    const outcome = (rows) => sum(rows.map((row) => (classes ? +(target[row] === code) : target[row]))) / rows.length;
    expect(learning.support).toBeCloseTo(members[leaf].length / target.length, 10);
    expect(learning.outcome).toBeCloseTo(outcome(members[leaf]), 10);
    expect(learning.lift).toBeCloseTo(outcome(members[leaf]) / outcome(members[0]), 10);
  }
});

test('test rows are judged for the class that the leaf predicts, and a leaf without any sorts last', async () => {
  const cells = [...Array(20).keys()];
  const { view } = await fitTree(
    datasetOf(
      [cells],
      cells.map((cell) => +(cell > 9)),
      2,
    ),
    { prune: 'none' },
  );
  const scene = sceneOf(view, { task: 'classification', classes: ['a', 'b'] });
  const [root, left] = scene.tree.nodes;
  const [own, other] = [left.prediction, 1 - left.prediction];
  const figures = (mine, rows) => ({
    rows,
    prediction: other,
    mix: [
      [other, rows - mine],
      [own, mine],
    ],
  });
  [root.test, left.test] = [figures(4, 10), figures(1, 5)];
  const rules = rulesOf(scene, null);
  expect(rules.map(({ test }) => test)).toEqual([
    { rows: 5, support: 0.5, outcome: 0.2, lift: 0.5 },
    { rows: 0, support: 0 },
  ]);
  for (const falling of [true, false])
    expect(sortedBy(rules.toReversed(), ({ test }) => test.lift, falling)[0].leaf).toBe(1);
  expect(forSpreadsheet(rules, scene, null).map((line) => line.length)).toEqual([11, 11, 11]);
  expect(matching(rules, 'UNDER x').map(({ leaf }) => leaf)).toEqual([1]);
});

test('the report lists the largest rules, counts the rest, and keeps names as text', async () => {
  const { scene } = await grown(3);
  const { body } = render(MainRules, { props: { scene, name: 'Tree' } });
  const listed = body.split('<tr').length - 2;
  expect(listed).toBeGreaterThan(12);
  expect(listed).toBeLessThanOrEqual(40);
  expect(body).toContain(`The ${listed} largest of ${scene.leaves[0]} rules`);
  expect(body).not.toContain('<script>');
});

test('folds carry over to a changed tree, but only the user’s may hide the change', async () => {
  const [small, same, large] = await Promise.all(
    [3, 3, 5].map(async (maxDepth) => (await grown(0, { maxDepth })).scene),
  );
  const folded = ({ scene: { tree }, open }) =>
    [...allSplits(tree)].filter((index) => !open.has(index)).map((index) => pathOf(tree, index));
  const start = withNodes({ scene: small, open: new Set([0, 1]), shut: new Set() }, [1], false);
  expect(folded(carriedOver(start, same))).toEqual(folded(start));
  expect(folded(start).length).toBeGreaterThan(2);
  expect(folded(carriedOver(start, large))).toEqual(['0']);
});

test('from afar, captions start at the root and never overlap', async () => {
  const { scene } = await grown(0, { minLeaf: 1 }, 3000);
  const { root, width } = layOut(scene.tree, allSplits(scene.tree));
  const shown = inView(root, { left: 0, right: width, top: 0, bottom: 99, grain: width / 100 });
  const captions = captioner(scene)(shown, ({ x, depth }) => [(900 * x) / width, 40 * depth], 900);
  expect(captions[0].answer).toBe('All rows');
  expect(captions.length).toBeGreaterThan(15);
  for (const a of captions)
    expect(captions.filter((b) => a.y === b.y && Math.abs(a.x - b.x) < (a.width + b.width) / 2)).toEqual([a]);
});

test('text holds every node under its parent, and a folded picture says what it leaves out', async () => {
  const { scene } = await grown(0, { minLeaf: 1 }, 3000);
  const { nodes } = scene.tree;
  const lines = textOf(scene, 'Two\nlines').trimEnd().split('\n').slice(5);
  const inOrder = [...nodes.keys()].map((index) => ({ index, path: pathOf(scene.tree, index) }));
  inOrder.sort((a, b) => (a.path < b.path ? -1 : 1));
  expect(
    lines.map((line) => [line.split('|').length - 1, Number(line.match(/([\d,]+) rows?( \*)?$/)[1].replace(',', ''))]),
  ).toEqual(inOrder.map(({ index, path }) => [path.length, nodes[index].rows]));

  nodes[0].split.forced = true;
  const words = sheetOf(scene, new Set([0]), 'Tree').groups.flatMap(({ shapes }) => shapes.map(({ text }) => text));
  expect(words.join()).toContain(`3 of ${nodes.length.toLocaleString('en')} nodes are drawn`);
  expect(words.filter((text) => text === 'forced')).toHaveLength(2);
});
