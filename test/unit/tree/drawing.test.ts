import { render } from 'svelte/server';
import { expect, test } from 'vitest';
import { asSentence, roundedThreshold, ruleOf } from '../../../src-renderer/tree/conditions';
import { shortAnswer } from '../../../src-renderer/tree/labels';
import { allSplits, CARD, inView, layOut, openToFit } from '../../../src-renderer/tree/layout';
import TreeFigure from '../../../src-renderer/tree/TreeFigure.svelte';
import { datasetOf } from '../support';
import { fitTree, randomTable, rowsByNode } from './support';

const largeTree = async () => (await fitTree(randomTable(3, 0, 6000).data, { prune: 'none', minLeaf: 1 })).view;

/** The rule of each leaf of a tree that fits one column exactly. */
async function leafRules(column, cells, target) {
  const data = datasetOf([{ cells, levels: column.type === 'categorical' ? column.levels.length : 0 }], target);
  const tree = (await fitTree(data, { prune: 'none', minSplit: 2, minLeaf: 1 })).viewTree([column]);
  const leaves = [...tree.nodes.keys()].filter((index) => !tree.nodes[index].split);
  leaves.sort((a, b) => tree.nodes[a].prediction - tree.nodes[b].prediction);
  return { tree, rules: leaves.map((index) => ruleOf(tree, index).map(asSentence).join()) };
}

test.each([
  ['numeric', [1949, 1950, 123456.789], ['under 1950', 'at least 1950 and under 62,700', 'at least 62,700']],
  ['numeric', [1.00001, 1.00005], ['under 1.00003', 'at least 1.00003']],
  ['date', [Date.UTC(2020, 1, 28), Date.UTC(2020, 1, 29)], ['before 2020-02-29', 'from 2020-02-29']],
  ['date', [Date.UTC(2020, 0, 1, 9), Date.UTC(2020, 0, 1, 10)], ['before 2020-01-01 09:30', 'from 2020-01-01 09:30']],
  ['ordinal', [1, 2, 3], ['fair or lower', 'good', 'great or higher']],
])('conditions on a %s column read plainly', async (type, cells, expected) => {
  const column = { name: 'It', type, levels: ['poor', 'fair', 'good', 'great', 'ideal'] };
  const { rules } = await leafRules(column, cells, [...cells.keys()]);
  expect(rules).toEqual(expected.map((words) => `It is ${words}`));
});

test('levels are listed commonest first, and a card names a long list by what it leaves out', async () => {
  const column = { name: 'Home', type: 'categorical', levels: ['owner', 'parents', 'private', 'rented', 'unseen'] };
  const { tree, rules } = await leafRules(column, [0, 1, 2, 2, 3, 3, 3], [1, 0, 0, 0, 0, 0, 0]);
  expect(rules).toEqual(['Home is rented, private or parents', 'Home is owner']);
  expect(shortAnswer(tree, 1, 12, 116)).toBe('not owner');
});

test('a rounded threshold moves no learning row to the other side', async () => {
  const { columns, data } = randomTable(5, 0, 2000);
  const { view } = await fitTree(data, { prune: 'none', minLeaf: 1 });
  rowsByNode(view.nodes, columns).forEach((rows, index) => {
    const question = view.nodes[index].split?.question;
    if (!question || question.levels) return;
    const under = (bound) => rows.filter((row) => columns[question.column].cells[row] < bound).length;
    expect(under(roundedThreshold(question, view.columns[question.column]))).toBe(under(question.threshold));
  });
});

test('a large tree opens within its room; unfolded, no cards overlap and only those near the view are drawn', async () => {
  const tree = await largeTree();
  const opening = layOut(tree, openToFit(tree, { width: 900, height: 600 }));
  expect(opening.places.size).toBeGreaterThan(6);
  expect(opening.width).toBeLessThanOrEqual(900);
  expect(opening.height).toBeLessThanOrEqual(600);

  const { root, places } = layOut(tree, allSplits(tree));
  const all = [...places.values()];
  expect(all.length).toBeGreaterThan(2000);
  expect(all.filter(({ x, depth }, i) => all[i + 1]?.depth === depth && all[i + 1].x - x < CARD.width)).toEqual([]);
  const left = all.findLast(({ depth }) => depth === 10).x - 900;
  const drawn = inView(root, { left, right: left + 1000, top: 7, bottom: 12, grain: 8 });
  const visible = all.filter(({ x, depth }) => x >= left && x <= left + 1000 && depth >= 7 && depth <= 12);
  expect(drawn).toEqual(expect.arrayContaining(visible));
  expect(drawn.length).toBeLessThan(80);
});

test('the report’s figure accounts for every leaf, and keeps names as text', async () => {
  const tree = await largeTree();
  const { body } = render(TreeFigure, { props: { tree, study: { target: '</svg><script>', classes: [] } } });
  const folded = [...body.matchAll(/>([\d,]+) leaves<\/text>/g)].map(([, count]) => Number(count.replace(',', '')));
  const leaves = folded.reduce((total, count) => total + count, body.split('fill-opacity="0.13"').length - 1);
  expect(leaves).toBe((tree.nodes.length + 1) / 2);
  expect(body).not.toContain('<script>');
});
