import { sharesOf } from '$shared/numbers';
import type { FitDetails, PruningStep, RiskMeasure } from '$shared/results';
import type { ColumnInfo } from '$shared/table';
import type { QuestionView, TreeView, TreeViewNode } from '$shared/tree-view';
import type { Question, TreeNode } from './nodes';

/** A split's gain goes to its column, and to each surrogate's in proportion to how well it stands in. */
export function importanceOf(nodes: TreeNode[], columns: number): number[] {
  const credit = new Array<number>(columns).fill(0);
  for (const { split } of nodes) {
    if (!split) continue;
    credit[split.question.column] += split.gain;
    for (const { question, adjusted } of split.surrogates) credit[question.column] += adjusted * split.gain;
  }
  return sharesOf(credit);
}

export function factsOf(nodes: TreeNode[]): FitDetails['facts'] {
  const depths = [0];
  for (const { parent } of nodes.slice(1)) depths.push(depths[parent] + 1);
  return [
    { label: 'Leaves', value: (nodes.length + 1) / 2 },
    { label: 'Depth', value: depths.reduce((deepest, depth) => Math.max(deepest, depth)) },
  ];
}

const SIZES_LISTED_IN_FULL = 1000;

/** A large regression has tens of thousands of sizes. Past the first thousand, those 1% apart are enough for a curve. */
export function thinned(steps: PruningStep[], chosen: number, measure: RiskMeasure): FitDetails['pruning'] {
  const kept: PruningStep[] = [];
  steps.forEach((step, place) => {
    const essential = place < SIZES_LISTED_IN_FULL || place === chosen || place === steps.length - 1;
    if (essential || step.leaves >= 1.01 * kept.at(-1)!.leaves) kept.push(step);
  });
  return { measure, steps: kept, chosen: kept.indexOf(steps[chosen]) };
}

export function viewQuestion(question: Question): QuestionView {
  if (!('ways' in question)) return question;
  const levels: [number[], number[]] = [[], []];
  for (const level of question.seen) levels[question.ways[level]].push(level);
  return { column: question.column, levels };
}

const ROUNDING = 1e-13;

export function viewNode(
  { parent, rows, value, counts, deviation, prediction, risk, split }: TreeNode,
  classes: number,
): TreeViewNode {
  const node: TreeViewNode = { parent, rows, prediction, risk, ...(classes === 0 && { deviation }) };
  if (classes && counts)
    node.mix = counts
      .flatMap((count, code): [number, number][] => (count ? [[code, count]] : []))
      .sort((a, b) => b[1] - a[1]);
  if (classes && counts?.some((count, code) => Math.abs(count / rows - value[code]) > ROUNDING))
    node.probabilities = value;
  if (split)
    node.split = {
      ...split,
      question: viewQuestion(split.question),
      surrogates: split.surrogates.map(({ question, agreement }) => ({ question: viewQuestion(question), agreement })),
    };
  return node;
}

export function viewTree(nodes: TreeViewNode[], columns: ColumnInfo[]): TreeView {
  const asked = new Set<number>();
  for (const { split } of nodes)
    for (const { question } of split ? [split, ...split.surrogates] : []) asked.add(question.column);
  return {
    columns: columns.map(({ name, type, levels }, column) => ({ name, type, levels: asked.has(column) ? levels : [] })),
    nodes,
  };
}
