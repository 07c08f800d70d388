import { leafWidthOf, type Leaf, type Portable, type Scorer, type TreeNode, type TreeScorer } from '../portable/form';
import type { Walker } from './dialects/dialect';
import type { Expressions } from './expressions';
import { added } from './grouping';
import { TreeCases } from './tree-cases';
import { TreeTable } from './tree-table';

/** Up to this many questions are written out. More would outgrow the 64 kB that Java allows a method of Spark's. */
const MOST_WRITTEN_OUT = 200;
/** The leaves of this many trees are columns at a time. */
const TREES_AT_A_TIME = 250;

/** Trees whose leaves add to the same scores. */
interface Group {
  scorer: TreeScorer;
  firstScore: number;
  roots: TreeNode[];
}

function groupsOf(scorer: Scorer): Group[] {
  if (scorer.form === 'committee') return scorer.members.flatMap(groupsOf);
  if (scorer.form === 'exponential') return groupsOf(scorer.inner);
  if (scorer.form === 'linear') return [];
  return [...new Set(scorer.trees.map(({ firstScore }) => firstScore))].map((firstScore) => ({
    scorer,
    firstScore,
    roots: scorer.trees.filter((tree) => tree.firstScore === firstScore).map(({ root }) => root),
  }));
}

const questionsIn = (node: TreeNode): number =>
  'numbers' in node ? 0 : node.questions.length + questionsIn(node.children[0]) + questionsIn(node.children[1]);

/** By place in a leaf: the sum over the trees. */
function writtenOut(roots: TreeNode[], expressions: Expressions): string[] {
  const { dialect, stages } = expressions;
  const cases = new TreeCases(expressions);
  const width = leafWidthOf(roots[0]);
  if (width === 1) return [added(roots.map((root) => cases.write(root, ({ numbers }) => dialect.number(numbers[0]))))];

  function numbersOf(root: TreeNode, after: string): string[] {
    const leaves = new Map<string, Leaf & { place: number }>();
    const placeOf = ({ numbers }: Leaf): string => {
      const key = numbers.join();
      if (!leaves.has(key)) leaves.set(key, { numbers, place: leaves.size + 1 });
      return String(leaves.get(key)!.place);
    };
    const leaf = stages.define(cases.write(root, placeOf), { after });
    return Array.from({ length: width }, (_, k) => {
      const whens = [...leaves.values()].flatMap(({ numbers, place }) =>
        numbers[k] === 0 ? [] : `WHEN ${place} THEN ${dialect.number(numbers[k])}`,
      );
      return whens.length > 0 ? `CASE ${leaf} ${whens.join(' ')} ELSE ${dialect.number(0)} END` : dialect.number(0);
    });
  }

  let totals: string[] = [];
  for (let first = 0; first < roots.length; first += TREES_AT_A_TIME) {
    const before = totals;
    const batch = roots.slice(first, first + TREES_AT_A_TIME).map((root) => numbersOf(root, before.join()));
    totals = batch[0].map((_, k) => stages.define(added([...before.slice(k, k + 1), ...batch.map((own) => own[k])])));
  }
  return totals;
}

function walked(groups: Group[], walker: Walker, { values }: Portable, expressions: Expressions): string[][] {
  const define = (sql: string): string => expressions.stages.define(sql);
  const table = new TreeTable(
    groups.flatMap(({ roots }) => roots),
    (value) => (values[value].expression as { levels: string[] }).levels.length,
  );
  const cells = table.values.map((value) => expressions.values[value]);
  const leaves = define(walker.leaves(table, cells, define));
  const widths = groups.map(({ roots }) => leafWidthOf(roots[0]));
  const lists = Array.from({ length: Math.max(...new Set(widths)) }, (_, k) => {
    const numbers = table.leaves.map((leaf) => leaf.numbers.at(k) ?? 0);
    return define(walker.lookUp(leaves, numbers, define));
  });
  let passed = 0;
  return groups.map(({ roots: { length } }, group) => {
    const first = (passed += length) - length + 1;
    const own = lists.slice(0, widths[group]);
    return own.map((list) => (length === 1 ? walker.item(list, first) : walker.total(list, first, length)));
  });
}

/** For each of a model's sums of trees, by score: the sum of the leaves that a row reaches, if any tree adds to it. */
export function treeTotals(portable: Portable, expressions: Expressions): Map<TreeScorer, string[]> {
  const { walker } = expressions.dialect;
  const groups = groupsOf(portable.scorer);
  const questions = groups.flatMap(({ roots }) => roots).reduce((count, root) => count + questionsIn(root), 0);
  const sums =
    walker && questions > MOST_WRITTEN_OUT
      ? walked(groups, walker, portable, expressions)
      : groups.map(({ roots }) => writtenOut(roots, expressions));
  const totals = new Map(groups.map(({ scorer }) => [scorer, [] as string[]]));
  groups.forEach(({ scorer, firstScore }, group) =>
    sums[group].forEach((sum, k) => (totals.get(scorer)![firstScore + k] = sum)),
  );
  return totals;
}
